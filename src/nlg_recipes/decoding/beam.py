"""Beam search over a batch, with or without constraints.

`generate` keeps every beam of every sentence alive until the longest ends. Here a hypothesis far behind its
sentence's best is dropped, and one a little behind waits until the best has fallen to its level, which it seldom does.
"""

import math
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import islice
from typing import Any, Protocol

import torch

from nlg_recipes.decoding.agenda import Agenda, Hypothesis, Pruning
from nlg_recipes.engines.interface import Engine, Vocabularies

WIDE_MARGIN = 5.0  # nats behind the best, where a hypothesis is dropped
FRONTIER = 0.5  # nats; a narrower one takes fewer hypotheses through the model, but in more steps


class Constraint(Protocol):
    """A state machine over tokens, which says how one source's output may go on."""

    def start(self) -> Any:
        """The state before the first token."""

    def options(self, state: Any) -> dict[int, float]:
        """The tokens that may follow, each with a cost in nats."""

    def advance(self, state: Any, token: int) -> Any:
        """The state after one of those tokens."""


@torch.inference_mode()
def beam_search(
    engine: Engine,
    sources: Sequence[list[int]],
    vocabularies: Vocabularies,
    limits: Sequence[int],
    beams: int,
    constraints: Sequence[Constraint] | None = None,
    end_costs: Sequence[Callable[[tuple[int, ...]], float]] | None = None,
    reward: float = 0.0,
    margin: float = WIDE_MARGIN,
    is_acceptable: Callable[[int, Hypothesis], bool] | None = None,
    frontier: float = math.inf,
    outlook: Callable[[Hypothesis], Hashable] | None = None,
) -> list[list[Hypothesis]]:
    """Each source's finished hypotheses, best first.

    Args:
        engine: What runs the model.
        sources: The token ids of each input.
        vocabularies: For each source, the tokens that its output may need.
        limits: For each source, the most tokens of its output. A free search ends there, or where the end is likeliest.
        beams: The most outlooks of a source that go on from one length.
        constraints: One for each source. With them, `limits`, `end_costs` and `reward` are not used.
        end_costs: For each source, what a hypothesis with these tokens pays to end, in nats.
        reward: What a hypothesis gains for each token, against the search's liking for short sentences.
        margin: How many nats behind its source's best of the same length a hypothesis is dropped.
        is_acceptable: Takes a source's index and a finished hypothesis. If it says yes, those behind it are given up.
        frontier: How many nats behind its source's best of any length a hypothesis waits, if the engine allows it.
        outlook: A hypothesis goes on only if it beats those before it of its length for which this is equal.
    """
    steps, codec = engine.start(sources, vocabularies), engine.codec
    pruning = Pruning(beams, margin, frontier if engine.resumes else math.inf, 0.0 if constraints else reward)
    agendas = [
        Agenda(
            pruning,
            codec.end,
            0 if constraints else limits[owner] // 2,  # or a loop would gain without end
            constraints[owner].advance if constraints else lambda *_: None,
            # Hypotheses that differ in case alone would crowd other orders out of the beam.
            outlook or (lambda hypothesis: tuple(map(codec.uncased, hypothesis.tokens))),
            partial(is_acceptable or (lambda *_: False), owner),
        )
        for owner in range(len(sources))
    ]

    def free_options(owner: int, tokens: tuple[int, ...], likeliest: list[int]) -> dict[int, float]:
        # A model that is kept from ending where it wants to rambles.
        going_on = len(tokens) < limits[owner] and likeliest[0] != codec.end
        costs = dict.fromkeys(likeliest if going_on else [codec.end], 0.0)
        if end_costs and codec.end in costs:
            costs[codec.end] = end_costs[owner](tokens)
        return costs

    owners = list(range(len(sources)))  # for each live hypothesis, the index of its source
    live = [Hypothesis(0.0, 0.0, (), constraints[owner].start() if constraints else None) for owner in owners]
    numbers, read = list(owners), len(owners)  # for each row of `steps`, its number among the `read` so far
    while live:
        if constraints:
            options = [constraints[owner].options(h.state) for owner, h in zip(owners, live, strict=True)]
        else:
            options = list(map(free_options, owners, (h.tokens for h in live), steps.likeliest(beams + 1)))
        rows = [row for row, costs in enumerate(options) for _ in costs]
        values = iter(steps.log_probabilities(rows, [token for costs in options for token in costs]))
        for owner, hypothesis, number, costs in zip(owners, live, numbers, options, strict=False):
            agendas[owner].add(hypothesis, number, zip(costs, islice(values, len(costs)), costs.values(), strict=True))
        active = list(dict.fromkeys(owners))
        chosen = [(owner, *choice) for owner in active for choice in agendas[owner].next_step()]
        owners, live = [owner for owner, _, _ in chosen], [hypothesis for _, _, hypothesis in chosen]
        if live:
            row_of = {number: row for row, number in enumerate(numbers)}
            kept = list({extension.row for owner in active for extension in agendas[owner].waiting})
            parents = [row_of[number] for _, number, _ in chosen]
            steps.advance(parents, [h.tokens[-1] for h in live], owners, [row_of[number] for number in kept])
            numbers, read = [*range(read, read + len(live)), *kept], read + len(live)
    return [agenda.finished for agenda in agendas]
