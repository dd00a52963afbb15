"""Drafts to words, through the neural model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from nlg_recipes.hub.checkpoint import Settings
from nlg_recipes.hub.encoding import Encoder
from nlg_recipes.inference.beam import beam_search
from nlg_recipes.inference.constraint import TreeConstraint
from nlg_recipes.inference.engines import best_engine, suits_engines
from nlg_recipes.inference.free_text import FreeText
from nlg_recipes.inference.sentence import Token, draft_tokens, join_parts
from nlg_recipes.inference.steps import ReferenceEngine, batches
from nlg_recipes.trees.draft import Draft
from nlg_recipes.trees.parts import split

_RETRY_WIDER = 2
_LARGEST_PART = 100  # nodes


@dataclass(eq=False)
class _Part:
    draft: Draft
    source: list[int]
    limit: int  # the most tokens that its sentence can need
    tokens: list[Token] | None = None


class Decoder:
    def __init__(self, model: Any, tokenizer: Any, settings: Settings) -> None:
        self._encoder, self._settings, self._linearizer = Encoder(tokenizer), settings, settings.linearizer
        self._engine = (best_engine if suits_engines(settings) else ReferenceEngine)(model, self._encoder)

    def __call__(self, drafts: Sequence[Draft]) -> list[list[Token]]:
        sentences = [list(self._parts(draft)) for draft in drafts]
        waiting = [part for parts in sentences for part in parts if part.tokens is None]
        if self._settings.constrained:
            for batch in batches(waiting, self._engine.batch_tokens):
                self._constrained(batch)
        else:
            self._free(waiting)
        return [join_parts([part.tokens or [] for part in parts]) for parts in sentences]

    def _parts(self, whole: Draft) -> Iterator[_Part]:
        stack = [whole]
        while stack:
            draft = stack.pop()
            size = len(draft.tree)
            source = self._encoder.sources([self._linearizer.source(draft)])[0]
            # Forms can be longer than the lemmas that the source shows, and a deep sentence has more words.
            limit = 2 * len(source) + 8
            if len(source) <= self._settings.max_source_length and limit < self._engine.window:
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
        vocabularies, beams = [constraint.vocabulary for constraint in constraints], self._settings.beams
        found = beam_search(self._engine, self._encoder, sources, vocabularies, limits, beams, constraints)
        for part, constraint, hypotheses in zip(batch, constraints, found, strict=True):
            nodes = part.draft.tree.nodes
            part.tokens = [Token(form, nodes[index]) for index, form in constraint.words(hypotheses[0].state)]

    def _constraint(self, draft: Draft) -> TreeConstraint:
        forms = [self._linearizer.lexicon.cased_forms(node) for node in draft.tree.nodes]
        ids = iter(self._encoder.words([self._linearizer.spell(form) for own in forms for form in own]))
        options = [[(form, next(ids)) for form in own] for own in forms]
        return TreeConstraint(draft.tree, options, self._encoder.end)

    def _free(self, parts: list[_Part]) -> None:
        readers = {part: FreeText(part.draft, self._linearizer, self._encoder) for part in parts}
        beams, budget = self._settings.beams, self._engine.batch_tokens
        # The paper's format is decoded the paper's way, with no check.
        checked = self._linearizer.input_format == "nested"
        for factor in (1, _RETRY_WIDER)[: 1 + checked]:
            todo = [part for part in parts if part.tokens is None or readers[part].missing(part.tokens)]
            for batch in batches(todo, budget // factor):
                found = beam_search(
                    self._engine,
                    self._encoder,
                    [part.source for part in batch],
                    [readers[part].vocabulary().union(part.source) for part in batch],
                    [part.limit for part in batch],
                    factor * beams,
                    end_costs=[readers[part].end_cost for part in batch] if checked else None,
                )
                for part, hypotheses in zip(batch, found, strict=True):
                    reader = readers[part]
                    tokens = reader.choose(hypotheses if checked else hypotheses[:1])
                    if part.tokens is None or reader.missing(tokens) < reader.missing(part.tokens):
                        part.tokens = tokens
