"""The check of one text: what to ask the model, and how its answers and the rules make up the evidence."""

import math
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from nlg_recipes.languages import triple_language
from nlg_recipes.languages.en import checking
from nlg_recipes.triples.evidence import Evidence, FactEvidence
from nlg_recipes.triples.facts import Fact
from nlg_recipes.triples.overlap import Overlap

if TYPE_CHECKING:
    from nlg_recipes.engines.checker import Reading

Question = tuple[str, tuple[str, ...]]  # a text and clauses, as the model reads them

# What the log odds of a fact's being stated lose for a name that is wholly absent. The model alone overlooks a name
# that is garbled or cut short. On dev, a higher penalty ranked texts hardly better and flagged more right ones.
_NAME_PENALTY = 6


class Examination:
    def __init__(self, facts: Sequence[Fact], text: str) -> None:
        # Sorted, so that the order of the triples cannot change a verdict.
        self._given, self._facts = facts, sorted(set(facts), key=lambda fact: (fact.triple, fact.object))
        self._sentences = checking.split_text(text, facts)
        self.questions: list[Question] = []
        if not (facts and self._sentences):
            return
        casing = checking.Casing(facts)
        sentences = [casing(checking.untokenized(sentence)) for sentence in self._sentences]
        clauses = [casing(triple_language().clause(fact)) for fact in self._facts]
        overlap = Overlap(self._facts, sentences)
        self._bearing = overlap.bearing
        plan: list[list[Fact]] = [[] for _ in sentences]
        for fact, place in zip(self._facts, self._bearing, strict=True):
            plan[place].append(fact)
        self._drafted = checking.drafted_sentences(self._sentences, plan)
        self._parts = [
            part
            for part in overlap.parts(clauses)
            if not self._drafted >= {place for place, _ in part.pieces if place is not None}
        ]
        self.questions = [
            (" ".join(piece for _, piece in part.pieces), tuple(clauses[fact] for fact in part.facts))
            for part in self._parts
        ]
        numbers = checking.given_numbers(facts)
        self._stray = [checking.has_stray_number(sentence, numbers) for sentence in sentences]

    def evidence(self, readings: Mapping[Question, "Reading"]) -> Evidence:
        """`readings` has the model's answer to each of the `questions`."""
        if not (self._facts and self._sentences):
            nowhere = FactEvidence(0.0, "missing", None)
            return Evidence([nowhere] * len(self._given), [(sentence, 0.0) for sentence in self._sentences])
        best = [FactEvidence(0.0, "missing", None)] * len(self._facts)
        word_odds: dict[tuple[int, str], list[float]] = {}
        for part, question in zip(self._parts, self.questions, strict=True):
            reading = readings[question]
            for fact, (stated, missing, contradicted) in zip(part.facts, reading.verdicts, strict=True):
                found = FactEvidence(
                    _with_rules(stated, self._facts[fact], question[0]),
                    "contradicted" if contradicted > missing else "missing",
                    self._sentences[self._bearing[fact]],
                )
                if not best[fact].sentence or found.stated > best[fact].stated:
                    best[fact] = found
            odds = iter(reading.word_odds)
            for place, piece in part.pieces:
                words = list(islice(odds, piece.count(" ") + 1))
                if place is not None:  # a word that was read with several groups of facts needs only one to support it
                    word_odds[place, piece] = list(map(min, words, word_odds.get((place, piece), words)))
        supported = [0.0 if stray else 1.0 for stray in self._stray]
        for (place, _), words in word_odds.items():
            supported[place] = min(supported[place], 1 / (1 + sum(words)))
        for place in self._drafted:
            supported[place] = 1.0
        by_fact = {
            fact: FactEvidence(1.0, "missing", self._sentences[place]) if place in self._drafted else found
            for fact, place, found in zip(self._facts, self._bearing, best, strict=True)
        }
        return Evidence([by_fact[fact] for fact in self._given], list(zip(self._sentences, supported, strict=True)))


def _with_rules(stated: float, fact: Fact, text: str) -> float:
    """The model's probability that the text states the fact, lowered by what the text lacks of its values."""
    if checking.lacks_exact_value(fact, text):
        return 0.0
    lowered = stated * math.exp(-_NAME_PENALTY * checking.absent_share_of_names(fact, text))
    return lowered / (lowered + (1 - stated))
