"""Passages to text, through the neural model, checked against their triples."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from nlg_recipes.checkpoint.settings import TripleSettings
from nlg_recipes.decoding.batches import in_batches
from nlg_recipes.decoding.beam import Hypothesis, beam_search
from nlg_recipes.engines.interface import Engine
from nlg_recipes.triples.alignment import misplaced
from nlg_recipes.triples.mentions import missing_values
from nlg_recipes.triples.names import mend_names
from nlg_recipes.triples.passage import Passage, source
from nlg_recipes.triples.stand_ins import StandIns
from nlg_recipes.triples.triple import Triple

MARGIN = 3.0  # nats
REWARD = 0.2  # nats for each token, against the search's liking for short texts


class _Text(NamedTuple):
    text: str
    lacking: frozenset[str]  # values
    misplaced: int  # how far its sentences are from the plan's

    @property
    def faults(self) -> tuple[int, int]:
        return len(self.lacking), self.misplaced


@dataclass(eq=False)
class _Job:
    passage: Passage
    stand_ins: StandIns
    source: list[int]


class TextDecoder:
    def __init__(self, engine: Engine, settings: TripleSettings) -> None:
        self._engine, self._codec = engine, engine.codec
        self._settings, self._planned = settings, settings.task == "realizer"

    def __call__(self, passages: Sequence[Passage]) -> list[str]:
        return [own.text for own in self._write(passages)]

    def _write(self, passages: Sequence[Passage]) -> list[_Text]:
        """A text with faults is tried again in easier ways, and replaced by any that has fewer."""
        texts = self._decode(passages, [()] * len(passages))

        def offer(index: int, text: _Text) -> None:
            texts[index] = min(texts[index], text, key=lambda own: own.faults)

        # A value that the model will not copy may go through as an invented name.
        lacking = [i for i, passage in enumerate(passages) if texts[i].lacking and len(_triples(passage)) == 1]
        again = self._decode([passages[i] for i in lacking], [texts[i].lacking for i in lacking])
        for index, text in zip(lacking, again, strict=True):
            offer(index, text)

        parts = {i: own for i, passage in enumerate(passages) if len(own := _easier(passage, texts[i])) > 1}
        if parts:
            written = iter(self._write([part for own in parts.values() for part in own]))
            for index, own in parts.items():
                offer(index, self._checked(" ".join(next(written).text for _ in own), passages[index]))
        return texts

    def _decode(self, passages: Sequence[Passage], hidden: Sequence[Collection[str]]) -> list[_Text]:
        jobs = []
        for passage, values in zip(passages, hidden, strict=True):
            stand_ins = StandIns(_triples(passage), self._codec.can_write, values)
            jobs.append(_Job(passage, stand_ins, self._codec.sources([source(passage, stand_ins)])[0]))
        longest = self._settings.max_source_length
        # What is too long gets no text, and so is written in parts.
        fitting = [job for job in jobs if len(job.source) <= longest or len(_triples(job.passage)) == 1]
        texts = dict(zip(fitting, in_batches(self._engine, self._search, fitting), strict=True))
        return [texts.get(job) or self._checked("", job.passage) for job in jobs]

    def _search(self, batch: list[_Job]) -> list[_Text]:
        """For each job the likeliest of the texts with fewest faults."""
        sources = [job.source for job in batch]
        limits = [min(2 * len(own) + 16, self._engine.window - 4) for own in sources]
        read = cache(lambda place, tokens: self._read(batch[place], tokens))

        def is_acceptable(place: int, hypothesis: Hypothesis) -> bool:
            return not any(read(place, hypothesis.tokens).faults)

        beams = self._settings.beams
        found = beam_search(
            self._engine, sources, sources, limits, beams, reward=REWARD, margin=MARGIN, is_acceptable=is_acceptable
        )
        texts = ([read(place, own.tokens) for own in hypotheses] for place, hypotheses in enumerate(found))
        return [min(own, key=lambda text: text.faults) for own in texts]

    def _read(self, job: _Job, tokens: Sequence[int]) -> _Text:
        shown = [Triple(*map(job.stand_ins.hide, triple)) for triple in _triples(job.passage)]
        raw = mend_names(" ".join(self._codec.text(tokens).split()), shown)
        return self._checked(job.stand_ins.restore(raw), job.passage)

    def _checked(self, text: str, passage: Passage) -> _Text:
        lacking = frozenset(missing_values(_triples(passage), text))
        return _Text(text, lacking, misplaced(passage, text) if self._planned else 0)


def _triples(passage: Passage) -> list[Triple]:
    return [triple for sentence in passage for triple in sentence]


def _easier(passage: Passage, text: _Text) -> list[Passage]:
    """The parts to write a faulty passage in. A planned sentence is broken only to save a value."""
    if len(passage) > 1:
        return [[sentence] for sentence in passage] if any(text.faults) else []
    half = (len(passage[0]) + 1) // 2
    return [[part] for part in (passage[0][:half], passage[0][half:]) if part and text.lacking]
