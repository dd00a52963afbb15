"""Drafts to words, through the neural model."""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain

from nlg_recipes.checkpoint.settings import TreeSettings
from nlg_recipes.decoding.agenda import Hypothesis
from nlg_recipes.decoding.beam import FRONTIER, WIDE_MARGIN, beam_search
from nlg_recipes.decoding.free_text import FreeText
from nlg_recipes.decoding.guided_constraint import GuidedConstraint
from nlg_recipes.decoding.lanes import in_lanes
from nlg_recipes.decoding.mending import Mending
from nlg_recipes.decoding.tree_constraint import TreeConstraint
from nlg_recipes.engines.interface import Engine
from nlg_recipes.trees.draft import Draft
from nlg_recipes.trees.parts import split
from nlg_recipes.trees.sentence import Candidate, draft_tokens, join_parts, other_orders
from nlg_recipes.trees.tree import Token
from nlg_recipes.trees.words import capitalize

# These are in nats, for a free search; under constraints so narrow a margin costs BLEU.
MARGIN = 3.0
CHECKED_MARGIN = 2.5  # where faults have costs, for which a sentence may have to go back
_SECOND_WIDTH, _SECOND_MARGIN = 2, 6.0  # for the few sentences that lack a word after mending
_MENDING_BEAMS = 3
_MOST_MENDED = 3  # words; a sentence that lacks more has lost its way, and no insertion saves it
_ALTERNATIVES_MARGIN = 30.0  # nats; another order of a plain sentence is far less likely than the best
_LARGEST_PART = 100  # nodes


@dataclass(eq=False)
class _Part:
    draft: Draft
    source: list[int]
    limit: int  # the most tokens that its sentence can need
    candidates: list[Candidate]  # the best first; none until it is decoded
    reader: FreeText | None = None


class TreeDecoder:
    """A search under constraints for shallow trees, or a free one whose sentences are checked."""

    def __init__(self, engine: Engine, settings: TreeSettings) -> None:
        self._engine, self._codec = engine, engine.codec
        self._settings, self._linearizer = settings, settings.linearizer
        self._ids = lru_cache(maxsize=65536)(lambda form: engine.codec.words([settings.linearizer.spell(form)])[0])
        # The pre-training paper's format is decoded in that paper's way, with no check.
        self._checked = not settings.constrained and self._linearizer.input_format == "nested"

    def __call__(self, drafts: Sequence[Draft], alternatives: int = 0) -> list[list[Candidate]]:
        """For each draft its sentence, then up to `alternatives` others."""
        sentences = [list(self._parts(draft)) for draft in drafts]
        waiting = [part for parts in sentences for part in parts if not part.candidates]
        self._find_best(waiting)
        if alternatives:
            # A search of their own, so that asking for them does not change the best sentence.
            width = 1 + math.ceil(2 * alternatives / self._settings.beams)
            found = self._search(waiting, width, _ALTERNATIVES_MARGIN, stop_at_best=False)
            for part, others in zip(waiting, found, strict=True):
                best = part.candidates[0]
                sound = (other for other in others if self._faults(part, other) <= self._faults(part, best))
                part.candidates += other_orders(best, sound, alternatives)
        return [self._joined(parts, alternatives) for parts in sentences]

    def _joined(self, parts: list[_Part], alternatives: int) -> list[Candidate]:
        """The whole sentence from each part's best, then those in which one part has another order."""

        def join(chosen: list[Candidate]) -> Candidate:
            scores = [candidate.score for candidate in chosen if candidate.score is not None]
            tokens = join_parts([candidate.tokens for candidate in chosen], self._linearizer.language)
            return Candidate(tokens, sum(scores) if len(scores) == len(chosen) else None)

        firsts = [part.candidates[0] for part in parts]
        changes = [(place, other) for place, part in enumerate(parts) for other in part.candidates[1:]]
        others = (join([*firsts[:place], other, *firsts[place + 1 :]]) for place, other in changes)
        best = join(firsts)
        return [best, *other_orders(best, others, alternatives)]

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
                yield _Part(draft, source, limit, [Candidate(draft_tokens(draft), 0.0)] if lone else [])
            elif size == 1:
                yield _Part(draft, source, limit, [Candidate(draft_tokens(draft), 0.0)])
            else:
                trees = split(draft, min(size // 2, _LARGEST_PART))
                stack.extend(map(self._linearizer.draft, reversed(trees)))

    def _find_best(self, parts: list[_Part]) -> None:
        free_margin = CHECKED_MARGIN if self._checked else MARGIN
        self._offer(parts, 1, WIDE_MARGIN if self._settings.constrained else free_margin)
        if self._checked:
            # A word that is still missing was mostly lost with a choice that the narrow search gave up long before.
            lacking = [part for part in parts if self._reader(part).missing(part.candidates[0].tokens)]
            earlier = [part.candidates[0] for part in lacking]
            self._offer(lacking, _SECOND_WIDTH, _SECOND_MARGIN)
            for part, first in zip(lacking, earlier, strict=True):
                written = [other for other in (first, *part.candidates) if other.score is not None] or [first]
                part.candidates = [min(written, key=partial(self._rank, part))]

    def _offer(self, parts: list[_Part], width: int, margin: float) -> None:
        """Give each part the best sentence of a search, mended if it lacks words."""
        for part, (best, *_) in zip(parts, self._search(parts, width, margin), strict=True):
            loops = self._checked and self._reader(part).excess(best.tokens)
            part.candidates = [Candidate(draft_tokens(part.draft), None) if loops else best]
        lacking = list(filter(self._can_be_mended, parts))
        for part, mended in zip(lacking, in_lanes(self._engine, self._mend, lacking), strict=True):
            part.candidates = [min(part.candidates[0], mended, key=partial(self._faults, part))]

    def _search(
        self, parts: list[_Part], width: int, margin: float, stop_at_best: bool = True
    ) -> list[list[Candidate]]:
        """Each part's candidates, best first, from a search with `width` times the usual beams."""
        run = self._constrained if self._settings.constrained else self._free
        return in_lanes(self._engine, partial(run, width, margin, stop_at_best), parts)

    def _constrained(self, width: int, margin: float, stop_at_best: bool, batch: list[_Part]) -> list[list[Candidate]]:
        constraints = [self._constraint(part.draft) for part in batch]
        found = beam_search(
            self._engine,
            [part.source for part in batch],
            [constraint.vocabulary for constraint in constraints],
            [part.limit for part in batch],
            width * self._settings.beams,
            constraints,
            margin=margin,
            is_acceptable=lambda *_: stop_at_best,
            frontier=FRONTIER if stop_at_best else math.inf,
            outlook=self._outlook if stop_at_best else None,
            drafts=self._expected(batch),
            width=width,
        )
        return [
            [
                Candidate([Token(form, part.draft.tree.nodes[i]) for i, form in constraint.words(state)], score)
                for score, _, _, state in hypotheses
            ]
            for part, constraint, hypotheses in zip(batch, constraints, found, strict=True)
        ]

    def _outlook(self, hypothesis: Hypothesis) -> Hashable:
        """Two orders of the same words that end alike mostly go on alike, so the worse seldom wins."""
        return TreeConstraint.progress(hypothesis.state), tuple(map(self._codec.uncased, hypothesis.tokens[-2:]))

    def _constraint(self, draft: Draft) -> TreeConstraint:
        options = [[(form, self._ids(form)) for form in forms] for forms in self._linearizer.allowed_forms(draft)]
        if self._linearizer.guides_the_model:
            return GuidedConstraint(draft, self._linearizer.drafter.score(draft)[1], options, self._codec.end)
        return TreeConstraint(draft.tree, options, self._codec.end)

    def _free(self, width: int, margin: float, stop_at_best: bool, batch: list[_Part]) -> list[list[Candidate]]:
        readers = list(map(self._reader, batch))
        found = beam_search(
            self._engine,
            [part.source for part in batch],
            [reader.vocabulary().union(part.source) for part, reader in zip(batch, readers, strict=True)],
            [part.limit for part in batch],
            width * self._settings.beams,
            costs=[reader.costs for reader in readers] if self._checked else None,
            margin=margin,
            is_acceptable=lambda *_: stop_at_best,
            frontier=FRONTIER if stop_at_best else math.inf,
            drafts=self._expected(batch),
            width=width,
        )
        unchecked = stop_at_best and not self._checked
        return [reader.ranked(ended[:1] if unchecked else ended) for reader, ended in zip(readers, found, strict=True)]

    def _can_be_mended(self, part: _Part) -> bool:
        tokens = part.candidates[0].tokens
        if not self._checked or not 0 < self._reader(part).missing(tokens) <= _MOST_MENDED:
            return False
        # The source has the missing words, and twice its length leaves room for other forms and function words.
        return len(self._tokens(token.form for token in tokens)) + part.limit < self._engine.window

    def _mend(self, batch: list[_Part]) -> list[Candidate]:
        sentences = [part.candidates[0].tokens for part in batch]
        mendings = [
            Mending(part.draft, self._reader(part).coverage, sentence, self._linearizer, self._ids, self._codec.end)
            for part, sentence in zip(batch, sentences, strict=True)
        ]
        found = beam_search(
            self._engine,
            [part.source for part in batch],
            [mending.vocabulary for mending in mendings],
            [],
            _MENDING_BEAMS,
            mendings,
            margin=CHECKED_MARGIN,
            is_acceptable=lambda *_: True,
            frontier=FRONTIER,
            outlook=lambda hypothesis: (Mending.progress(hypothesis.state), hypothesis.tokens[-2:]),
            drafts=[self._tokens(token.form for token in sentence) for sentence in sentences],
        )
        return [
            self._reader(part).candidate(mending.words(best.state), best.log_probability)
            for part, mending, (best, *_) in zip(batch, mendings, found, strict=True)
        ]

    def _expected(self, batch: list[_Part]) -> list[list[int]]:
        """Each draft's sentence in the tokens that the model would write it in."""
        sentences = ([token.form for token in draft_tokens(part.draft)] for part in batch)
        return [self._tokens([*map(capitalize, words[:1]), *words[1:]]) for words in sentences]

    def _tokens(self, words: Iterable[str]) -> list[int]:
        return [*chain(*map(self._ids, words)), self._codec.end]

    def _rank(self, part: _Part, candidate: Candidate) -> tuple[int, float]:
        return self._faults(part, candidate), -(candidate.score or 0.0)

    def _faults(self, part: _Part, candidate: Candidate) -> int:
        return self._reader(part).faults(candidate.tokens) if self._checked else 0

    def _reader(self, part: _Part) -> FreeText:
        part.reader = part.reader or FreeText(part.draft, self._linearizer, self._codec)
        return part.reader
