"""Which sentence bears on which fact, by the words that they share, and a long text cut into parts by that."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from nlg_recipes.triples.facts import Fact
from nlg_recipes.triples.graph import in_even_pieces

WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_STEM_LETTERS = 4
_MOSTLY = 0.6  # the share of a name's keys that make a mention
_REPEATED = 3.5  # the score of a sentence that has most of a fact's subject and value
# A part holds about as much as the checker's training examples. Lengths are in characters.
_MOST_FACTS, _PART_LENGTH, _CLAUSES_LENGTH = 8, 600, 1200
_LONGEST_SENTENCE = 2500  # more than the longest value, which a window could not hold


def word_keys(text: str) -> set[str]:
    """Two keys for each word: itself and its beginning, without case or accents. A number has no other beginning."""
    keys = set()
    for word in WORD.findall(_ACCENT.sub("", unicodedata.normalize("NFKD", text)).casefold()):
        if word[0].isdecimal():
            word = word.replace(",", "")
            word = word.rstrip("0").rstrip(".") if word.count(".") == 1 else word
        keys |= {word, f"{word if word[0].isdecimal() else word[:_STEM_LETTERS]}-"}
    return keys


class FactKeys(NamedTuple):
    subject: set[str]
    relation: set[str]
    value: set[str]  # for a yes or no, which no text says as a word, the relation's

    @classmethod
    def of(cls, fact: Fact) -> "FactKeys":
        relation = word_keys(fact.clause.words)
        value = relation if fact.value.kind in ("yes", "no") else word_keys(fact.object)
        return cls(word_keys(fact.subject), relation | word_keys(fact.triple.predicate), value)


class Part(NamedTuple):
    """What the model reads in one pass."""

    pieces: list[tuple[int | None, str]]  # sentences with their places; None for one that only says who `it` is
    facts: list[int]


class Overlap:
    """The words that a text's sentences share with its facts. There must be at least one of each."""

    def __init__(self, facts: Sequence[Fact], sentences: Sequence[str]) -> None:
        self._sentences, self._keys = sentences, list(map(FactKeys.of, facts))
        holders: dict[str, list[int]] = {}
        for place, sentence in enumerate(sentences):
            for key in word_keys(sentence):
                holders.setdefault(key, []).append(place)

        def shares(wanted: set[str]) -> np.ndarray:
            found = [place for key in wanted for place in holders.get(key, ())]
            return np.bincount(np.array(found, int), minlength=len(sentences)).astype(np.float32) / max(1, len(wanted))

        # Each of shape (facts, sentences).
        subject, relation, value = (np.stack(list(map(shares, sides))) for sides in zip(*self._keys, strict=True))
        # For each sentence, the latest one that names a subject: itself, unless it says `it`.
        self._naming = np.maximum.accumulate(np.arange(len(sentences)) * (subject.max(0) > _MOSTLY)).tolist()
        self._scores = 2 * value + 2 * np.maximum(subject, subject[:, self._naming]) ** 2 + 1.5 * relation
        self.bearing: list[int] = self._scores.argmax(1).tolist()  # for each fact, its sentence

    def parts(self, clauses: Sequence[str]) -> Iterator[Part]:
        """Passes that cover every sentence and every fact, given the facts' clauses."""
        sentences = self._sentences
        if len(clauses) <= _MOST_FACTS and sum(map(len, sentences)) <= _PART_LENGTH:
            runs = [(list(range(len(sentences))), set(range(len(clauses))))]
        else:
            runs = self._runs()
        for places, chosen in runs:
            facts = sorted(chosen)
            most = max(1, min(_MOST_FACTS, _CLAUSES_LENGTH * len(facts) // sum(len(clauses[fact]) for fact in facts)))
            naming = self._naming[places[0]]
            context = [(None, sentences[naming][:_PART_LENGTH].rstrip())] if naming != places[0] else []
            texts = [[(place, sentences[place]) for place in places]]
            if len(sentences[places[0]]) > _LONGEST_SENTENCE:  # windows that overlap by half
                halves = textwrap.wrap(sentences[places[0]], _PART_LENGTH // 2, break_on_hyphens=False)
                texts = [[(places[0], " ".join(pair))] for pair in pairwise(halves)]
            for text in texts:
                near = facts if len(texts) == 1 else self._nearest(facts, word_keys(text[0][1]))
                yield from (Part([*context, *text], group) for group in in_even_pieces(near, most))

    def _runs(self) -> list[tuple[list[int], set[int]]]:
        """Runs of sentences, each with the facts that they bear on or repeat."""
        runs: list[tuple[list[int], set[int]]] = []
        length = 0
        for place, sentence in enumerate(self._sentences):
            scores = self._scores[:, place]
            likeliest = np.argsort(-scores, kind="stable")[:_MOST_FACTS].tolist()
            facts = {fact for fact, bearing in enumerate(self.bearing) if bearing == place}
            facts |= {likeliest[0], *(fact for fact in likeliest if scores[fact] >= _REPEATED)}
            length += len(sentence)
            if runs and length <= _PART_LENGTH and len(runs[-1][1] | facts) <= _MOST_FACTS:
                runs[-1] = ([*runs[-1][0], place], runs[-1][1] | facts)
            else:
                runs.append(([place], facts))
                length = len(sentence)
        return runs

    def _nearest(self, facts: list[int], window: set[str]) -> list[int]:
        """The facts whose values a window of a sentence holds. One that no window holds is not stated."""
        values = {fact: self._keys[fact].value for fact in facts}
        return [fact for fact, keys in values.items() if len(keys & window) > _MOSTLY * len(keys)] or facts[:1]
