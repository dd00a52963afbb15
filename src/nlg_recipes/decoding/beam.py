"""Beam search over a batch, with or without constraints.

`generate` keeps every beam of every sentence alive until the longest ends. Here a hypothesis far
behind its sentence's best is dropped, and so is a finished sentence, which saves most of the work.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

import torch

from nlg_recipes.engines.interface import Engine, Steps, Vocabularies

WIDE_MARGIN = 5.0  # nats behind the best, where a hypothesis is dropped
_CATCHING_UP = 3  # tokens, for whose reward a hypothesis may yet hope


class Constraint(Protocol):
    """A state machine over tokens, which says how one source's output may go on."""

    def start(self) -> Any:
        """The state before the first token."""

    def options(self, state: Any) -> dict[int, float]:
        """The tokens that may follow, each with a cost in nats."""

    def advance(self, state: Any, token: int) -> Any:
        """The state after one of those tokens."""


class Hypothesis(NamedTuple):
    score: float  # the log-probability, less the constraint's cost
    log_probability: float
    tokens: tuple[int, ...]  # without the end token
    state: Any  # the constraint's


class _Extension(NamedTuple):
    score: float
    log_probability: float
    token: int
    row: int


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
) -> list[list[Hypothesis]]:
    """Each source's finished hypotheses, best first.

    Args:
        engine: What runs the model.
        sources: The token ids of each input.
        vocabularies: For each source, the tokens that its output may need.
        limits: For each source, the most tokens of its output. A free search ends there, or where the end is likeliest.
        beams: The most live hypotheses of a source.
        constraints: One for each source. With them, `limits`, `end_costs` and `reward` are not used.
        end_costs: For each source, what a hypothesis with these tokens pays to end, in nats.
        reward: What a hypothesis gains for each token, against the search's liking for short sentences.
        margin: How many nats behind its source's best a hypothesis is dropped.
        is_acceptable: Takes a source's index and a finished hypothesis. If it says yes, those behind it are given up.
    """
    steps, codec = engine.start(sources, vocabularies), engine.codec
    finished: list[list[Hypothesis]] = [[] for _ in sources]
    to_beat = [-math.inf] * len(sources)
    owners = list(range(len(sources)))  # for each live hypothesis, the index of its source
    live = [Hypothesis(0.0, 0.0, (), constraints[owner].start() if constraints else None) for owner in owners]
    while live:
        if constraints:
            options = [constraints[owner].options(h.state) for owner, h in zip(owners, live, strict=True)]
        else:
            likeliest = steps.likeliest(beams + 1)
            options = []
            for owner, h, best in zip(owners, live, likeliest, strict=True):
                # A model that is kept from ending where it wants to rambles.
                going_on = len(h.tokens) < limits[owner] and best[0] != codec.end
                gain = reward * min(len(h.tokens), limits[owner] // 2)  # or a loop would gain without end
                options.append(dict.fromkeys(best if going_on else [codec.end], -gain))
                if end_costs and codec.end in options[-1]:
                    options[-1][codec.end] += end_costs[owner](h.tokens)
        survivors: list[tuple[int, int, Hypothesis]] = []
        for owner, extensions in _extend(owners, live, options, steps).items():
            done = finished[owner]
            seen: set[tuple[str, ...]] = set()
            floor = max([extensions[0].score, *(h.score for h in done)]) - margin
            if len(done) >= beams:
                floor = max(floor, sorted(h.score for h in done)[-beams])
            for score, log_probability, token, row in extensions:
                if score < max(floor, to_beat[owner]) or len(seen) == beams:
                    break
                tokens, state = live[row].tokens, live[row].state
                if token == codec.end:
                    done.append(Hypothesis(score, log_probability, tokens, state))
                    if is_acceptable and is_acceptable(owner, done[-1]):
                        to_beat[owner] = max(to_beat[owner], score - _CATCHING_UP * reward)
                # Hypotheses that differ in case alone would crowd other orders out of the beam.
                elif (key := tuple(map(codec.uncased, (*tokens, token)))) not in seen:
                    seen.add(key)
                    state = constraints[owner].advance(state, token) if constraints else None
                    survivors.append((owner, row, Hypothesis(score, log_probability, (*tokens, token), state)))
        owners, live = [owner for owner, _, _ in survivors], [h for _, _, h in survivors]
        if live:
            steps.advance([row for _, row, _ in survivors], [h.tokens[-1] for h in live], owners)
    return [sorted(done, key=lambda h: -h.score) for done in finished]


def _extend(
    owners: list[int],
    live: list[Hypothesis],
    options: list[dict[int, float]],
    steps: Steps,
) -> dict[int, list[_Extension]]:
    """Each sentence's hypotheses with one more token, best first."""
    rows = [row for row, allowed in enumerate(options) for _ in allowed]
    columns = [token for allowed in options for token in allowed]
    values = steps.log_probabilities(rows, columns)
    extensions: dict[int, list[_Extension]] = {owner: [] for owner in owners}
    for row, token, value in zip(rows, columns, values, strict=True):
        total = live[row].log_probability + value
        extensions[owners[row]].append(_Extension(total - options[row][token], total, token, row))
    return {owner: sorted(found, reverse=True) for owner, found in extensions.items()}
