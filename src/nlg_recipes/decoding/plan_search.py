"""Plans from the neural planner, under a constraint that makes every one of them valid."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from nlg_recipes.checkpoint.subword_codec import SubwordCodec
from nlg_recipes.decoding.beam import beam_search
from nlg_recipes.decoding.lanes import in_lanes
from nlg_recipes.engines.interface import Engine
from nlg_recipes.metrics.pqm import plan_quality
from nlg_recipes.triples.outline import END, GO_ON, Outline
from nlg_recipes.triples.triple import Plan

DRAFT_VOTE = 0.5  # beside the beam's plans, whose votes sum to 1
# With a predicate that training never had, the model plans worse than the counts guess, and only offers alternatives.
GUESS_VOTE = 2.0
TEMPERATURE = 0.5


class _State(NamedTuple):
    told: tuple[tuple[int, bool], ...]  # triples, each with whether its sentence ends there
    begun: tuple[int, ...]  # the tokens of the next one so far


class PlanConstraint:
    """Each triple's label exactly once, followed by a marker. The last marker ends a sentence."""

    def __init__(self, outline: Outline, codec: SubwordCodec) -> None:
        moves = [(index, ends) for index in range(len(outline.labels)) for ends in (False, True)]
        ids = codec.words([f"{outline.labels[index]} {END if ends else GO_ON}" for index, ends in moves])
        self._moves, self._end = dict(zip(moves, map(tuple, ids), strict=True)), codec.end
        self.vocabulary = {token for move in ids for token in move}

    def start(self) -> _State:
        return _State((), ())

    def options(self, state: _State) -> dict[int, float]:
        return {ids[len(state.begun)]: 0.0 for ids in self._open(state).values()} or {self._end: 0.0}

    def advance(self, state: _State, token: int) -> _State:
        state = _State(state.told, (*state.begun, token))
        done = [move for move, ids in self._open(state).items() if ids == state.begun]
        return _State((*state.told, done[0]), ()) if done else state

    def plan(self, state: _State) -> Plan:
        plan: Plan = [[]]
        for index, ends in state.told:
            plan[-1].append(index)
            plan += [[]] * ends
        return plan[:-1]

    def _open(self, state: _State) -> dict[tuple[int, bool], tuple[int, ...]]:
        told = {index for index, _ in state.told}
        last = 2 * (len(told) + 1) == len(self._moves)
        return {
            (index, ends): ids
            for (index, ends), ids in self._moves.items()
            if index not in told and (ends or not last) and ids[: len(state.begun)] == state.begun
        }


@dataclass
class _Job:
    source: list[int]
    outline: Outline


class PlanSearch:
    def __init__(self, engine: Engine, beams: int) -> None:
        self._engine, self._codec, self._beams = engine, engine.codec, beams

    def __call__(self, outlines: Sequence[Outline]) -> list[list[Plan]]:
        """Each outline's plans, best first."""
        # Sets of one shape have one outline, and so the same plans but for the numbering.
        distinct = {outline.source: outline for outline in outlines}
        jobs = [_Job(self._codec.sources([source])[0], outline) for source, outline in distinct.items()]
        found = dict(zip(distinct, in_lanes(self._engine, self._search, jobs), strict=True))
        return [
            _renumbered(found[outline.source], distinct[outline.source].draft, outline.draft) for outline in outlines
        ]

    def _search(self, batch: list[_Job]) -> list[list[Plan]]:
        constraints = [PlanConstraint(job.outline, self._codec) for job in batch]
        sources, vocabularies = [job.source for job in batch], [constraint.vocabulary for constraint in constraints]
        beams = beam_search(self._engine, sources, vocabularies, [], self._beams, constraints)
        return [
            _by_consensus([(constraint.plan(ended.state), ended.score) for ended in hypotheses], job.outline)
            for job, constraint, hypotheses in zip(batch, constraints, beams, strict=True)
        ]


def _by_consensus(scored: list[tuple[Plan, float]], outline: Outline) -> list[Plan]:
    """The plans by their expected PQM, were the likely ones the references."""
    weights = [math.exp((score - scored[0][1]) / TEMPERATURE) for _, score in scored]
    votes = [(plan, weight / sum(weights)) for (plan, _), weight in zip(scored, weights, strict=True)]
    votes.append((outline.draft, GUESS_VOTE if outline.guessed else DRAFT_VOTE))
    plans = list({str(plan): plan for plan, _ in votes}.values())
    return sorted(plans, key=lambda plan: -sum(vote * plan_quality(plan, [other]).pqm for other, vote in votes))


def _renumbered(plans: list[Plan], old: Plan, new: Plan) -> list[Plan]:
    numbers = dict(zip(chain(*old), chain(*new), strict=True))
    return [[[numbers[index] for index in sentence] for sentence in plan] for plan in plans]
