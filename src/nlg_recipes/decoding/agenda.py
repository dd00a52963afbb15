"""One source's hypotheses in a beam search: which are extended now, which wait, and which are given up."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from operator import itemgetter
from typing import Any, NamedTuple

_CATCHING_UP = 3  # tokens, for whose reward a hypothesis may yet hope


class Hypothesis(NamedTuple):
    score: float  # the log-probability, less the costs and with the reward
    log_probability: float
    tokens: tuple[int, ...]  # without the end token
    state: Any  # the constraint's


class Extension(NamedTuple):
    """A hypothesis with one more token, which the model has scored but not read."""

    merit: float  # the log-probability less the costs, which further tokens only lower
    log_probability: float
    token: int
    prefix: Any  # the engine's record of the parent
    parent: Hypothesis


class Pruning(NamedTuple):
    """The arguments of `beam_search` that have these names."""

    beams: int
    margin: float
    frontier: float
    reward: float


class Agenda:
    """A search that is best-first across lengths, and a beam search within each.

    Args:
        pruning: Its widths.
        end: The id of the end token.
        rewarded: How many tokens earn the reward.
        advance: The constraint's.
        outlook: What a hypothesis's future depends on. It must beat those of its length and outlook before it.
        is_acceptable: Whether those behind a finished hypothesis by over three tokens' reward are given up.
    """

    def __init__(
        self,
        pruning: Pruning,
        end: int,
        rewarded: int,
        advance: Callable[[Any, int], Any],
        outlook: Callable[[Hypothesis], Hashable],
        is_acceptable: Callable[[Hypothesis], bool],
    ) -> None:
        self._pruning, self._end, self._rewarded = pruning, end, rewarded
        self._advance, self._outlook, self._is_acceptable = advance, outlook, is_acceptable
        self.waiting: list[Extension] = []
        self.finished: list[Hypothesis] = []  # best first
        self._to_beat = -math.inf
        # These two are by the length of the parent: the best merit, and that of each outlook that has gone on.
        self._best: dict[int, float] = {}
        self._extended: dict[int, dict[Hashable, float]] = defaultdict(dict)

    def add(self, parent: Hypothesis, prefix: Any, scored: Iterable[tuple[int, float, float]]) -> int:
        """Take a hypothesis's next tokens, each with its log-probability and the cost of the whole. Gives the best."""
        length, so_far = len(parent.tokens), parent.log_probability
        options = [(so_far + value - cost, so_far + value, token) for token, value, cost in scored]
        merit, _, choice = max(options)
        best = self._best[length] = max(merit, self._best.get(length, -math.inf))
        floor = best - self._pruning.margin
        self.waiting += [Extension(*option, prefix, parent) for option in options if option[0] >= floor]
        return choice

    def next_step(self) -> list[tuple[Any, Hypothesis]]:
        """The hypotheses that the model is to read next, each with its parent's prefix. Empty at the search's end."""
        beams, margin, frontier, _ = self._pruning
        # The last place is settled once a step, since any text that ends in this one may be the only sound one.
        self._to_beat = max([self._to_beat, *(ended.score for ended in self.finished[beams - 1 : beams])])
        # One that has waited would earn the reward for the tokens that the longest has over it.
        hope = self._gain(max(self._best))
        chosen: list[tuple[Any, Hypothesis]] = []
        extensions, self.waiting, nearest = sorted(self.waiting, key=itemgetter(0), reverse=True), [], -math.inf
        for extension in extensions:
            merit, log_probability, token, prefix, (_, _, tokens, state) = extension
            if merit + hope < self._to_beat:
                break
            rivals, score = self._extended[len(tokens)], merit + self._gain(len(tokens))
            if merit < self._best[len(tokens)] - margin or len(rivals) == beams:
                continue
            if merit < nearest or len(chosen) == beams:
                self.waiting.append(extension)
            elif token == self._end:
                self._finish(Hypothesis(score, log_probability, tokens, state))
            else:
                longer = Hypothesis(score, log_probability, (*tokens, token), self._advance(state, token))
                if merit > rivals.get(outlook := self._outlook(longer), -math.inf):
                    rivals[outlook] = merit
                    chosen.append((prefix, longer))
                    nearest = max(nearest, merit - frontier)
        return chosen

    def _gain(self, length: int) -> float:
        return self._pruning.reward * min(length, self._rewarded)

    def _finish(self, hypothesis: Hypothesis) -> None:
        _, margin, _, reward = self._pruning
        self.finished = sorted([*self.finished, hypothesis], key=lambda ended: -ended.score)
        slack = _CATCHING_UP * reward if self._is_acceptable(hypothesis) else margin
        self._to_beat = max(self._to_beat, hypothesis.score - slack)
