"""Drafts to words, through the neural model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from nlg_recipes.hub.checkpoint import Settings
from nlg_recipes.hub.encoding import Encoder
from nlg_recipes.inference.beam import MARGIN, beam_search
from nlg_recipes.inference.constraint import TreeConstraint
from nlg_recipes.inference.free_text import REWARD, FreeText
from nlg_recipes.inference.sentence import Token, draft_tokens, join_parts
from nlg_recipes.trees.draft import Draft
from nlg_recipes.trees.parts import split

_BATCH_TOKENS = 2000
_LARGEST_PART = 100  # nodes


@dataclass
class _Part:
    draft: Draft
    source: list[int]
    limit: int  # the most tokens that its sentence can need
    tokens: list[Token] | None = None


class Decoder:
    def __init__(self, model: Any, tokenizer: Any, settings: Settings) -> None:
        self._model, self._encoder, self._settings = model, Encoder(tokenizer), settings
        self._linearizer = settings.linearizer
        self._window = getattr(model.config, "max_position_embeddings", None) or 1024

    def __call__(self, drafts: Sequence[Draft]) -> list[list[Token]]:
        sentences = [list(self._parts(draft)) for draft in drafts]
        waiting = [part for parts in sentences for part in parts if part.tokens is None]
        for batch in _batches(waiting):
            (self._constrained if self._settings.constrained else self._free)(batch)
        return [join_parts([part.tokens or [] for part in parts]) for parts in sentences]

    def _parts(self, whole: Draft) -> Iterator[_Part]:
        stack = [whole]
        while stack:
            draft = stack.pop()
            size = len(draft.tree)
            source = self._encoder.sources([self._linearizer.source(draft)])[0]
            # Forms can be longer than the lemmas that the source shows, and a deep sentence has more words.
            limit = 2 * len(source) + 8
            if len(source) <= self._settings.max_source_length and limit < self._window:
                # One word of a long sentence leaves the model nothing to choose.
                lone = size == 1 and draft is not whole
                yield _Part(draft, source, limit, draft_tokens(draft) if lone else None)
            elif size == 1:
                yield _Part(draft, source, limit, draft_tokens(draft))
            else:
                trees = split(draft, min(size // 2, _LARGEST_PART))
                stack.extend(map(self._linearizer.draft, reversed(trees)))

    def _constrained(self, batch: list[_Part]) -> None:
        constraints = [self._constraint(part.draft) for part in batch]
        sources, limits = [part.source for part in batch], [part.limit for part in batch]
        found = beam_search(self._model, self._encoder, sources, limits, self._settings.beams, constraints)
        for part, constraint, hypotheses in zip(batch, constraints, found, strict=True):
            nodes = part.draft.tree.nodes
            part.tokens = [Token(form, nodes[index]) for index, form in constraint.words(hypotheses[0].state)]

    def _constraint(self, draft: Draft) -> TreeConstraint:
        forms = [self._linearizer.lexicon.cased_forms(node) for node in draft.tree.nodes]
        ids = iter(self._encoder.words([self._linearizer.spell(form) for own in forms for form in own]))
        options = [[(form, next(ids)) for form in own] for own in forms]
        return TreeConstraint(draft.tree, options, self._encoder.end)

    def _free(self, batch: list[_Part]) -> None:
        readers = [FreeText(part.draft, self._linearizer, self._encoder) for part in batch]
        beams = self._settings.beams
        # The paper's format is decoded the paper's way, with no check.
        checked = self._linearizer.input_format == "nested"
        for width, margin in ((beams, MARGIN), (4 * beams, 3 * MARGIN))[: 1 + checked]:
            todo = [(p, r) for p, r in zip(batch, readers, strict=True) if p.tokens is None or r.missing(p.tokens)]
            if not todo:
                return
            sources, limits = [part.source for part, _ in todo], [part.limit for part, _ in todo]
            end_costs = [reader.end_cost for _, reader in todo] if checked else None
            found = beam_search(self._model, self._encoder, sources, limits, width, None, end_costs, margin, REWARD)
            for (part, reader), hypotheses in zip(todo, found, strict=True):
                tokens = reader.choose(hypotheses if checked else hypotheses[:1])
                if part.tokens is None or reader.missing(tokens) < reader.missing(part.tokens):
                    part.tokens = tokens


def _batches(parts: list[_Part]) -> Iterator[list[_Part]]:
    """Parts of like length together, so that little is padding and a batch ends at about one time."""
    batch: list[_Part] = []
    for part in sorted(parts, key=lambda part: len(part.source)):
        if batch and (len(batch) + 1) * (len(part.source) + 8) > _BATCH_TOKENS:
            yield batch
            batch = []
        batch.append(part)
    if batch:
        yield batch
