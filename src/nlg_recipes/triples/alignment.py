"""Deriving the plan of a text, by finding each triple in one of its sentences."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from nlg_recipes.languages.en.segmentation import split_sentences
from nlg_recipes.triples.mentions import find_value, words
from nlg_recipes.triples.triple import Plan, Triple

# How much each part tells, beside the value that a triple adds.
_KNOWN_VALUE, _PREDICATE = 0.3, 0.4
_NEAR = 0.35  # a sentence that has a pronoun for the known value fits as well as one that names it


class _Fit(NamedTuple):
    score: float
    earliness: int
    end: int
    start: int


def align(triples: Sequence[Triple], text: str) -> Plan:
    return derive_plan(triples, rejoin_names(split_sentences(text), triples))


def misplaced(planned: Sequence[Sequence[Triple]], text: str) -> int:
    """The sentences that a text has more or fewer than planned, and the triples that stand in another."""
    triples = [triple for sentence in planned for triple in sentence]
    sentences = rejoin_names(split_sentences(text), triples)
    numbers = [number for number, sentence in enumerate(planned) for _ in sentence]
    faults = abs(len(sentences) - len(planned))
    if len(sentences) > 1:
        for number, fits in zip(numbers, _fits(triples, sentences), strict=True):
            faults += number >= len(fits) or fits[number].score < max(fit.score for fit in fits) - _NEAR
    return faults


def rejoin_names(sentences: Iterable[str], triples: Sequence[Triple]) -> list[str]:
    """The sentences, without the cuts that fell at a full stop inside a value, as in `Proc. Natl. Acad.`."""
    values, joined = "\n".join(value for triple in triples for value in triple.plain()), [""]
    for sentence in sentences:
        if (
            joined[-1]
            and " ".join([joined[-1].split()[-1].lstrip('"('), sentence.split()[0].rstrip('.,")')]) not in values
        ):
            joined.append("")
        joined[-1] = f"{joined[-1]} {sentence}".lstrip()
    return joined


def derive_plan(triples: Sequence[Triple], sentences: Sequence[str]) -> Plan:
    """A valid plan, which leaves out any sentence that no triple fits best."""
    placed: dict[int, list[tuple[int, int, int]]] = {}
    for index, fit in enumerate(map(max, _fits(triples, sentences))):
        placed.setdefault(-fit.earliness, []).append((fit.end, fit.start, index))
    return [[index for *_, index in sorted(placed[number])] for number in sorted(placed)]


def _fits(triples: Sequence[Triple], sentences: Sequence[str]) -> Iterator[list[_Fit]]:
    """How well each triple fits each sentence, and where."""
    plain, texts = [triple.plain() for triple in triples], [words(sentence) for sentence in sentences]
    uses = Counter(value for triple in plain for value in (triple.subject, triple.object))
    for triple in plain:
        # A value that many triples share is in many sentences, or is a pronoun there.
        known, new = sorted((triple.subject, triple.object), key=lambda value: -uses[value])
        options = []
        for number, text in enumerate(texts):
            (added, at), (given, given_at) = find_value(new, text), find_value(known, text)
            stated, stated_at = find_value(triple.predicate, text)
            score = added + _KNOWN_VALUE * given + _PREDICATE * stated
            place = at if added else stated_at if stated else len(text)
            # A triple is told once both of its values are.
            options.append(_Fit(score, -number, max(place, given_at if given else 0), place))
        yield options
