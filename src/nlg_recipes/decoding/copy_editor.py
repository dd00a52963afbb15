"""Drafted sentences to copy-edited ones, through the neural model."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from nlg_recipes.checkpoint.settings import TripleSettings
from nlg_recipes.decoding.agenda import Hypothesis
from nlg_recipes.decoding.beam import beam_search
from nlg_recipes.decoding.lanes import in_lanes
from nlg_recipes.engines.interface import Engine
from nlg_recipes.triples.facts import Fact
from nlg_recipes.triples.language import TripleLanguage
from nlg_recipes.triples.passage import copy_edit_source
from nlg_recipes.triples.stand_ins import StandIns

MARGIN = 2.5  # nats
# Far more drafts are right than of those that the model learnt from, so an edit must be likelier by this much.
CHANGE_COST = 0.7  # nats
# A reader minds a missing article more than a spare one, so an edit that only adds some may be so much less likely.
ARTICLE_GAIN = 1.5  # nats


class CopyEdit(NamedTuple):
    text: str
    rank: int | None  # its place among the search's texts, or None for a draft that stands for want of a better


@dataclass(eq=False)
class _Job:
    facts: Sequence[Fact]
    drafted: str
    stand_ins: StandIns
    source: list[int]


class CopyEditor:
    def __init__(self, engine: Engine, settings: TripleSettings, language: TripleLanguage) -> None:
        self._engine, self._codec, self._settings, self._language = engine, engine.codec, settings, language

    def __call__(self, sentences: Sequence[tuple[Sequence[Fact], str]]) -> list[CopyEdit]:
        """For each sentence's facts and draft, the likeliest text that stays within a copy editor's rights."""
        jobs = []
        for facts, drafted in sentences:
            source, stand_ins = copy_edit_source(facts, drafted, self._codec.can_write, self._language)
            jobs.append(_Job(facts, drafted, stand_ins, self._codec.sources([source])[0]))
        fitting = [job for job in jobs if len(job.source) <= self._settings.max_source_length]
        found = dict(zip(fitting, in_lanes(self._engine, self._search, fitting), strict=True))
        return [found.get(job) or CopyEdit(job.drafted, None) for job in jobs]

    def _search(self, batch: list[_Job]) -> list[CopyEdit]:
        @cache
        def read(place: int, tokens: tuple[int, ...]) -> str:
            job = batch[place]
            return self._language.mended(job.stand_ins.restore(" ".join(self._codec.text(tokens).split())), job.facts)

        def change_cost(place: int, tokens: tuple[int, ...]) -> float:
            drafted, text = batch[place].drafted, read(place, tokens)
            if text == drafted:
                return ARTICLE_GAIN
            return 0.0 if self._language.only_adds_articles(drafted, text) else ARTICLE_GAIN + CHANGE_COST

        def costs_at(place: int, tokens: tuple[int, ...], options: Iterable[int]) -> dict[int, float]:
            return {token: change_cost(place, tokens) if token == self._codec.end else 0.0 for token in options}

        def is_allowed(place: int, hypothesis: Hypothesis) -> bool:
            job = batch[place]
            return not self._language.overreach(job.facts, job.drafted, read(place, hypothesis.tokens))

        sources = [job.source for job in batch]
        limits = [min(len(source) + 16, self._engine.window - 4) for source in sources]
        costs = [partial(costs_at, place) for place in range(len(batch))]
        search = partial(beam_search, costs=costs, margin=MARGIN, is_acceptable=is_allowed)
        edits = []
        for place, beam in enumerate(search(self._engine, sources, sources, limits, self._settings.beams)):
            allowed = (CopyEdit(read(place, h.tokens), rank) for rank, h in enumerate(beam) if is_allowed(place, h))
            edits.append(next(allowed, CopyEdit(batch[place].drafted, None)))
        return edits
