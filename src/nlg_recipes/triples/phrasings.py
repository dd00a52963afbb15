"""The words that training texts said each predicate with. A rewrite is held to them.

A model still bends a predicate that it has met: it makes a cover artist the author, or calls a series a film.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from nlg_recipes.triples.facts import Fact
from nlg_recipes.triples.language import TripleLanguage

Phrasings = Mapping[str, Collection[str]]  # for each plain predicate, words that may stand for all of its own

UNSAID = ""  # among a predicate's words if it needs none, as `country` in `Oslo, Norway`

_ROUNDS = 5
_SAID_WEIGHT = 0.2  # a predicate whose own words are there seldom needs another
# Of a predicate's sentences. Rarer words are a writer's slip or flourish.
_LEAST_SHARE, _LEAST_UNSAID_SHARE = 0.03, 0.25
_LEAST_COUNT, _LEAST_UNSAID_COUNT = 3, 8


class _Sentence(NamedTuple):
    kept_words: dict[str, list[str] | None]  # for each of its predicates; None if it has them all
    new_words: list[str]


def fit_phrasings(
    sentences: Iterable[tuple[Sequence[Fact], str]], language: TripleLanguage, start: Phrasings
) -> dict[str, list[str]]:
    """The words of these sentences, each given with its facts, together with those of `start`."""
    read = [_read(facts, text, language) for facts, text in sentences]
    uses, found = Counter[str](), Counter[tuple[str, str]]()
    for sentence, pairs in zip(read, _aligned(read), strict=True):
        uses.update(sentence.kept_words.keys())
        found.update(pairs)
        reworded = {predicate for predicate, _ in pairs}
        for predicate, kept in sentence.kept_words.items():
            if kept is not None and predicate not in reworded:
                found.update((predicate, word) for word in kept or [UNSAID])
    words = defaultdict(set[str], {predicate: set(known) for predicate, known in start.items()})
    for (predicate, word), count in found.items():
        least, share = (_LEAST_UNSAID_COUNT, _LEAST_UNSAID_SHARE) if word == UNSAID else (_LEAST_COUNT, _LEAST_SHARE)
        if count >= max(least, share * uses[predicate]) and not language.implies_kind(word):
            words[predicate].add(word)
    return {predicate: sorted(words[predicate]) for predicate in sorted({*uses, *start})}


def _read(facts: Sequence[Fact], text: str, language: TripleLanguage) -> _Sentence:
    kept = {
        fact.triple.predicate: None if language.keeps_words(fact, text) else language.kept_words(fact, text)
        for fact in facts
    }
    return _Sentence(kept, language.new_words(facts, text))


def _aligned(sentences: Sequence[_Sentence]) -> list[list[tuple[str, str]]]:
    """Each sentence's new words with the predicates that explain them best, by IBM model 1."""
    chances: dict[tuple[str, str], float] = defaultdict(lambda: 1.0)

    def shares(sentence: _Sentence, word: str) -> dict[str, float]:
        weights = {
            predicate: chances[predicate, word] * (_SAID_WEIGHT if kept is None else 1)
            for predicate, kept in sentence.kept_words.items()
        }
        return {predicate: weight / sum(weights.values()) for predicate, weight in weights.items()}

    uses = Counter(predicate for sentence in sentences for predicate in sentence.kept_words)
    for _ in range(_ROUNDS):
        expected: dict[tuple[str, str], float] = defaultdict(float)
        for sentence in sentences:
            for word in sentence.new_words:
                for predicate, share in shares(sentence, word).items():
                    expected[predicate, word] += share
        # Without the one more use, a rare predicate would claim every word near it.
        chances = {(predicate, word): count / (uses[predicate] + 1) for (predicate, word), count in expected.items()}

    def best(sentence: _Sentence, word: str) -> list[tuple[str, str]]:
        found = shares(sentence, word)
        return [(predicate, word) for predicate, share in found.items() if share == max(found.values())]

    return [[pair for word in sentence.new_words for pair in best(sentence, word)] for sentence in sentences]


def departures(facts: Sequence[Fact], text: str, phrasings: Phrasings, language: TripleLanguage) -> Iterator[str]:
    """The words of a rewrite that none of its predicates was said with, and the predicates that no word says."""
    if not phrasings or (len(facts) == 1 and facts[0].triple.predicate not in phrasings):
        return  # a lone fact of a new kind keeps its own words, and has no other to be confused with
    known = [phrasings.get(fact.triple.predicate, ()) for fact in facts]
    for word in language.new_words(facts, text):
        if not any(word in words for words in known):
            yield f"adds {word}"
    for fact, words in zip(facts, known, strict=True):
        if UNSAID in words or language.keeps_words(fact, text):
            continue
        if {*language.kept_words(fact, text), *language.new_words([fact], text)}.isdisjoint(words):
            yield f"does not say {fact.triple.predicate}"
