"""Drafts to words, through the neural model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from nlg_recipes.checkpoint.settings import TreeSettings
from nlg_recipes.decoding.batches import in_batches
from nlg_recipes.decoding.beam import WIDE_MARGIN, beam_search
from nlg_recipes.decoding.free_text import FreeText
from nlg_recipes.decoding.tree_constraint import TreeConstraint
from nlg_recipes.engines.interface import Engine
from nlg_recipes.trees.draft import Draft
from nlg_recipes.trees.parts import split
from nlg_recipes.trees.sentence import draft_tokens, join_parts
from nlg_recipes.trees.tree import Token

MARGIN = 3.0  # nats, for a first free search; under constraints so narrow a margin costs BLEU
_RETRY_WIDER = 2
_LARGEST_PART = 100  # nodes


@dataclass(eq=False)
class _Part:
    draft: Draft
    source: list[int]
    limit: int  # the most tokens that its sentence can need
    tokens: list[Token] | None = None


class TreeDecoder:
    def __init__(self, engine: Engine, settings: TreeSettings) -> None:
        self._engine, self._codec = engine, engine.codec
        self._settings, self._linearizer = settings, settings.linearizer

    def __call__(self, drafts: Sequence[Draft]) -> list[list[Token]]:
        sentences = [list(self._parts(draft)) for draft in drafts]
        waiting = [part for parts in sentences for part in parts if part.tokens is None]
        found = (
            in_batches(self._engine, self._constrained, waiting) if self._settings.constrained else self._free(waiting)
        )
        for part, tokens in zip(waiting, found, strict=True):
            part.tokens = tokens
        return [join_parts([part.tokens or [] for part in parts], self._linearizer.language) for parts in sentences]

    def _parts(self, whole: Draft) -> Iterator[_Part]:
        stack = [whole]
        while stack:
            draft = stack.pop()
            size = len(draft.tree)
            source = self._codec.sources([self._linearizer.source(draft)])[0]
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

    def _constrained(self, batch: list[_Part]) -> list[list[Token]]:
        constraints = [self._constraint(part.draft) for part in batch]
        sources, limits = [part.source for part in batch], [part.limit for part in batch]
        vocabularies, beams = [constraint.vocabulary for constraint in constraints], self._settings.beams
        found = beam_search(
            self._engine, sources, vocabularies, limits, beams, constraints, is_acceptable=lambda *_: True
        )
        return [
            [Token(form, part.draft.tree.nodes[index]) for index, form in constraint.words(best.state)]
            for part, constraint, (best, *_) in zip(batch, constraints, found, strict=True)
        ]

    def _constraint(self, draft: Draft) -> TreeConstraint:
        forms = [self._linearizer.lexicon.cased_forms(node) for node in draft.tree.nodes]
        ids = iter(self._codec.words([self._linearizer.spell(form) for spellings in forms for form in spellings]))
        options = [[(form, next(ids)) for form in spellings] for spellings in forms]
        return TreeConstraint(draft.tree, options, self._codec.end)

    def _free(self, parts: list[_Part]) -> list[list[Token]]:
        readers = {part: FreeText(part.draft, self._linearizer, self._codec) for part in parts}
        # The pre-training paper's format is decoded in that paper's way, with no check.
        checked = self._linearizer.input_format == "nested"

        def search(width: int, batch: list[_Part]) -> list[list[Token]]:
            found = beam_search(
                self._engine,
                [part.source for part in batch],
                [readers[part].vocabulary().union(part.source) for part in batch],
                [part.limit for part in batch],
                width * self._settings.beams,
                end_costs=[readers[part].end_cost for part in batch] if checked else None,
                margin=MARGIN if width == 1 else WIDE_MARGIN,
                is_acceptable=lambda _, ended: ended.score == ended.log_probability,  # it paid nothing to end
            )
            pairs = zip(batch, found, strict=True)
            return [readers[part].choose(hypotheses if checked else hypotheses[:1]) for part, hypotheses in pairs]

        best = dict(zip(parts, in_batches(self._engine, partial(search, 1), parts), strict=True))
        faulty = [part for part in parts if checked and readers[part].faults(best[part])]
        again = in_batches(self._engine, partial(search, _RETRY_WIDER), faulty, _RETRY_WIDER)
        for part, tokens in zip(faulty, again, strict=True):
            best[part] = min(best[part], tokens, key=readers[part].faults)
            if readers[part].excess(best[part]):
                best[part] = draft_tokens(part.draft)
        return list(best.values())
