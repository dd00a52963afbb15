"""What a check finds: the evidence on a text, and the verdicts that two thresholds make of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from statistics import fmean
from typing import NamedTuple

from nlg_recipes.triples.verdicts import FactCheck, Verdict


@dataclass(frozen=True)
class Check:
    faithful: bool  # whether every fact is stated and every sentence supported
    score: float  # from 0 to 1: about the chance that nothing is wrong, or else a tenth of the share stated
    facts: list[FactCheck]
    unsupported: list[str]  # the sentences that claim what the facts do not

    def with_empty_values(self, facts: Sequence[object | None]) -> "Check":
        """With an entry for each triple. One with an empty value (None) is `missing`, which is no fault."""
        found = iter(self.facts)
        entries = [FactCheck("missing", None) if fact is None else next(found) for fact in facts]
        return Check(self.faithful, self.score, entries, self.unsupported)


class Thresholds(NamedTuple):
    stated: float = 0.5  # the least probability at which a fact counts as stated
    supported: float = 0.5  # likewise for a sentence


class FactEvidence(NamedTuple):
    stated: float  # a probability
    otherwise: Verdict
    sentence: str | None


class Evidence(NamedTuple):
    facts: list[FactEvidence]
    sentences: list[tuple[str, float]]  # each with the probability that the facts support it

    @property
    def score(self) -> float:
        stated = [fact.stated for fact in self.facts] or [1.0]
        all_right = prod(stated) * prod(supported for _, supported in self.sentences)
        # The tenth keeps texts that are surely wrong in the order of how much they state.
        return round(fmean(stated) * (0.1 + 0.9 * all_right), 4)

    def check(self, thresholds: Thresholds) -> Check:
        facts = []
        for stated, otherwise, sentence in self.facts:
            verdict = "stated" if stated >= thresholds.stated else otherwise
            facts.append(FactCheck(verdict, None if verdict == "missing" else sentence))
        # The model has not met texts that are about something else altogether, and would find nothing to object to.
        is_astray = all(fact.verdict != "stated" for fact in facts)
        unsupported = [text for text, supported in self.sentences if is_astray or supported < thresholds.supported]
        return Check(
            not unsupported and all(fact.verdict == "stated" for fact in facts), self.score, facts, unsupported
        )
