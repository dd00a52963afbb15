"""How well a checker tells unfaithful texts from faithful ones, and how well its score agrees with people."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import product
from statistics import fmean

from nlg_recipes.triples.evidence import Evidence, Thresholds

_CANDIDATES = [step / 20 for step in range(1, 20)]
_MISS_WEIGHT = 2  # a missed fault gets published, while a false alarm costs only a second look


def error_rates(passed: Sequence[bool], faithful: Sequence[bool]) -> dict[str, float]:
    """The percentages of unfaithful texts that are `caught` and of faithful ones that are `flagged`, if any."""
    failed = {
        name: [not passes for passes, label in zip(passed, faithful, strict=True) if label == wanted]
        for name, wanted in (("caught", False), ("flagged", True))
    }
    return {name: 100 * fmean(outcomes) for name, outcomes in failed.items() if outcomes}


def auc(scores: Sequence[float], faithful: Sequence[bool]) -> float:
    """The chance that a faithful text scores above an unfaithful one, with half for a tie. Both must occur."""
    wrong = sorted(score for score, label in zip(scores, faithful, strict=True) if not label)
    right = [score for score, label in zip(scores, faithful, strict=True) if label]
    return fmean(bisect_left(wrong, score) + bisect_right(wrong, score) for score in right) / (2 * len(wrong))


def best_thresholds(evidence: Sequence[Evidence], faithful: Sequence[bool]) -> Thresholds:
    """Those with the least sum of the two squared error rates, the misses weighted. A tie goes toward 0.5."""
    weakest = [
        (min((fact.stated for fact in facts), default=1), min((supported for _, supported in sentences), default=1))
        for facts, sentences in evidence
    ]

    def cost(thresholds: Thresholds) -> tuple[float, float]:
        passed = [stated >= thresholds.stated and supported >= thresholds.supported for stated, supported in weakest]
        rates = error_rates(passed, faithful)
        errors = (_MISS_WEIGHT * (100 - rates.get("caught", 100))) ** 2 + rates.get("flagged", 0) ** 2
        return errors, sum(abs(threshold - 0.5) for threshold in thresholds)

    return min((Thresholds(*pair) for pair in product(_CANDIDATES, repeat=2)), key=cost)
