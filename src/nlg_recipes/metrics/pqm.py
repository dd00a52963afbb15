"""The plan quality metric of the micro-planning paper."""

from collections.abc import Sequence
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from nlg_recipes.errors import NlgError
from nlg_recipes.triples.fields import MAX_TRIPLES
from nlg_recipes.triples.plans import plan_fault
from nlg_recipes.triples.triple import Plan

ORDER_WEIGHT = 0.7  # the paper's λ


class PlanScore(NamedTuple):
    pqm: float
    tau: float  # Kendall's, between the orders of the triples
    alpha: float  # the share of triples that stand in the same-numbered sentence


def plan_quality(plan: Plan, references: Sequence[Plan], weight: float = ORDER_WEIGHT) -> PlanScore:
    """The score of one plan against the best of its references.

    Args:
        plan: sentences, each a list of places in the entry's triples.
        references: one or more plans of the same triples.
        weight: lambda, the weight of order against grouping, from 0 to 1.
    """
    if not 0 <= weight <= 1:
        raise NlgError(f"lambda must be from 0 to 1, not {weight}")
    if not references:
        raise NlgError("there is no reference plan")
    for checked in (*references, plan):
        if fault := plan_fault(checked) or size_fault(checked) or plan_fault(checked, sum(map(len, references[0]))):
            raise NlgError(fault)
    return max(_compare(plan, reference, weight) for reference in references)


def score_plans(
    plans: Sequence[Plan], references: Sequence[Sequence[Plan]], weight: float = ORDER_WEIGHT
) -> dict[str, float]:
    """The means of `pqm`, `tau` and `alpha` over the entries, each scored by `plan_quality`."""
    if not plans or len(plans) != len(references):
        raise NlgError(f"{len(plans)} plans for {len(references)} entries")
    scores = [plan_quality(plan, accepted, weight) for plan, accepted in zip(plans, references, strict=True)]
    return dict(zip(PlanScore._fields, map(fmean, zip(*scores, strict=True)), strict=True))


def size_fault(plan: Plan) -> str | None:
    """Why a plan is too large to score. Kendall's tau compares every two triples."""
    return f"the plan has over {MAX_TRIPLES:,} triples, which no set has" if sum(map(len, plan)) > MAX_TRIPLES else None


def _compare(plan: Plan, reference: Plan, weight: float) -> PlanScore:
    ours, theirs = _places(plan), _places(reference)
    pairs = [1 if theirs[first] < theirs[second] else -1 for first, second in combinations(ours, 2)]
    tau = fmean(pairs or [1])  # a single triple has only one order
    alpha = fmean(ours[index][0] == theirs[index][0] for index in ours)
    return PlanScore(weight * (tau + 1) / 2 + (1 - weight) * alpha, tau, alpha)


def _places(plan: Plan) -> dict[int, tuple[int, int]]:
    return {index: (number, place) for number, sentence in enumerate(plan) for place, index in enumerate(sentence)}
