"""Deriving the plan of a text, by finding each triple in one of its sentences."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nlg_recipes.triples.language import TripleLanguage
from nlg_recipes.triples.triple import Plan, Triple

# How much each part tells, beside the value that a triple adds.
_KNOWN_VALUE, _PREDICATE = 0.3, 0.4
_NEAR = 0.35  # a sentence that has a pronoun for the known value fits as well as one that names it


class _Fit(NamedTuple):
    score: float
    earliness: int
    end: int
    start: int


def align(triples: Sequence[Triple], text: str, language: TripleLanguage) -> Plan:
    return derive_plan(triples, language.sentences(text, triples) or [""], language)


def misplaced(planned: Sequence[Sequence[Triple]], text: str, language: TripleLanguage) -> int:
    """The sentences that a text has more or fewer than planned, and the triples that stand in another."""
    triples = [triple for sentence in planned for triple in sentence]
    sentences = language.sentences(text, triples) or [""]
    numbers = [number for number, sentence in enumerate(planned) for _ in sentence]
    faults = abs(len(sentences) - len(planned))
    if len(sentences) > 1:
        for number, fits in zip(numbers, _fits(triples, sentences, language), strict=True):
            faults += number >= len(fits) or fits[number].score < max(fit.score for fit in fits) - _NEAR
    return faults


def best_sentences(triples: Sequence[Triple], sentences: Sequence[str], language: TripleLanguage) -> list[int]:
    """For each triple, the place of the sentence that it fits best."""
    return [-max(fits).earliness for fits in _fits(triples, sentences, language)]


def derive_plan(triples: Sequence[Triple], sentences: Sequence[str], language: TripleLanguage) -> Plan:
    """A valid plan, which leaves out any sentence that no triple fits best."""
    placed: dict[int, list[tuple[int, int, int]]] = {}
    for index, fit in enumerate(map(max, _fits(triples, sentences, language))):
        placed.setdefault(-fit.earliness, []).append((fit.end, fit.start, index))
    return [[index for *_, index in sorted(placed[number])] for number in sorted(placed)]


def _fits(triples: Sequence[Triple], sentences: Sequence[str], language: TripleLanguage) -> Iterator[list[_Fit]]:
    """How well each triple fits each sentence, and where."""
    plain, texts = [triple.plain() for triple in triples], [language.words(sentence) for sentence in sentences]
    uses = Counter(value for triple in plain for value in (triple.subject, triple.object))
    for triple in plain:
        # A value that many triples share is in many sentences, or is a pronoun there.
        known, new = sorted((triple.subject, triple.object), key=lambda value: -uses[value])
        options = []
        for number, text in enumerate(texts):
            (added, at), (given, given_at) = language.find_value(new, text), language.find_value(known, text)
            stated, stated_at = language.find_value(triple.predicate, text)
            score = added + _KNOWN_VALUE * given + _PREDICATE * stated
            place = at if added else stated_at if stated else len(text)
            # A triple is told once both of its values are.
            options.append(_Fit(score, -number, max(place, given_at if given else 0), place))
        yield options
