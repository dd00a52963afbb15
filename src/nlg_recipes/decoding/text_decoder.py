"""Passages to candidate texts, through the neural model."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from nlg_recipes.checkpoint.settings import PLANNED_TASKS, TripleSettings
from nlg_recipes.decoding.agenda import Hypothesis
from nlg_recipes.decoding.beam import beam_search
from nlg_recipes.decoding.lanes import in_lanes
from nlg_recipes.engines.interface import Engine
from nlg_recipes.triples.alignment import misplaced
from nlg_recipes.triples.facts import Passage, facts_of
from nlg_recipes.triples.language import TripleLanguage
from nlg_recipes.triples.names import mend_names
from nlg_recipes.triples.passage import draft_source, triple_source
from nlg_recipes.triples.phrasings import departures
from nlg_recipes.triples.stand_ins import StandIns
from nlg_recipes.triples.triple import Triple

MARGIN = 3.0  # nats
REWARD = 0.2  # nats for each token, against the search's liking for short texts


class Candidate(NamedTuple):
    text: str
    lacking: frozenset[str]  # the values that it lacks, as the model's source has them
    changes: int  # what rules find that an edit has lost or added
    misplaced: int  # how far its sentences are from the plan's
    rank: int = 0  # its place among the search's texts, by likelihood

    @property
    def faults(self) -> tuple[int, int, int]:
        return len(self.lacking), self.changes, self.misplaced


@dataclass(eq=False)
class _Job:
    passage: Passage
    stand_ins: StandIns
    source: list[int]


class TextDecoder:
    def __init__(self, engine: Engine, settings: TripleSettings, language: TripleLanguage) -> None:
        self._engine, self._codec, self._settings, self._language = engine, engine.codec, settings, language
        self._familiar = frozenset(settings.familiar)
        self._edits, self._follows_plans = settings.task == "editor", settings.task in PLANNED_TASKS

    def __call__(self, passages: Sequence[Passage]) -> list[list[Candidate]]:
        """Each passage's candidates: those with fewest faults first, and of those the likeliest."""
        found = self._decode(passages, [()] * len(passages))
        # A value that the model will not copy may go through as an invented name.
        lone = [i for i, passage in enumerate(passages) if found[i][0].lacking and len(facts_of(passage)) == 1]
        again = self._decode([passages[i] for i in lone], [found[i][0].lacking for i in lone])
        for index, candidates in zip(lone, again, strict=True):
            found[index] = sorted(
                [*found[index], *(retry._replace(rank=1) for retry in candidates)],
                key=lambda candidate: candidate.faults,
            )
        return found

    def judged(self, text: str, passage: Passage) -> Candidate:
        """A text with the faults that rules find in it."""
        language, facts = self._language, facts_of(passage)
        planned = [[fact.triple for fact in sentence] for sentence in passage]
        out_of_place = misplaced(planned, text, language) if self._follows_plans else 0
        if not self._edits:
            lacking = language.missing_values([fact.triple for fact in facts], text)
            return Candidate(text, frozenset(lacking), 0, out_of_place)
        absent = (fact for fact in facts if language.lacks(fact, text))
        lacking = {fact.object if fact.subject in text else fact.subject for fact in absent}
        changes = language.changes(passage, text, self._familiar)
        changes += departures(facts, text, self._settings.phrasings, language)
        return Candidate(text, frozenset(lacking), len(changes), out_of_place)

    def _decode(self, passages: Sequence[Passage], uncopied: Sequence[Collection[str]]) -> list[list[Candidate]]:
        make_source, jobs = draft_source if self._edits else triple_source, []
        for passage, values in zip(passages, uncopied, strict=True):
            source, stand_ins = make_source(passage, self._codec.can_write, self._language, values)
            jobs.append(_Job(passage, stand_ins, self._codec.sources([source])[0]))
        longest = self._settings.max_source_length
        # What is too long gets no text, and so is written in parts.
        fitting = [job for job in jobs if len(job.source) <= longest or len(facts_of(job.passage)) == 1]
        found = dict(zip(fitting, in_lanes(self._engine, self._search, fitting), strict=True))
        return [found.get(job) or [self.judged("", job.passage)] for job in jobs]

    def _search(self, batch: list[_Job]) -> list[list[Candidate]]:
        sources = [job.source for job in batch]
        limits = [min(2 * len(source) + 16, self._engine.window - 4) for source in sources]
        read = cache(lambda place, tokens: self._read(batch[place], tokens))

        def is_acceptable(place: int, hypothesis: Hypothesis) -> bool:
            return not any(read(place, hypothesis.tokens).faults)

        beams = self._settings.beams
        found = beam_search(
            self._engine, sources, sources, limits, beams, reward=REWARD, margin=MARGIN, is_acceptable=is_acceptable
        )
        distinct = (dict.fromkeys(read(place, best.tokens) for best in beam) for place, beam in enumerate(found))
        ranked = ([candidate._replace(rank=rank) for rank, candidate in enumerate(beam)] for beam in distinct)
        return [sorted(beam, key=lambda candidate: candidate.faults) for beam in ranked]

    def _read(self, job: _Job, tokens: Sequence[int]) -> Candidate:
        facts = facts_of(job.passage)
        shown = [Triple(*map(job.stand_ins.hide, fact.triple)) for fact in facts]
        text = job.stand_ins.restore(mend_names(" ".join(self._codec.text(tokens).split()), shown, self._language))
        return self.judged(self._language.mended(text, facts) if self._edits else text, job.passage)
