"""Batches of examples of like length, up to a budget of tokens."""

from collections.abc import Iterator

import numpy as np


class TokenBudgetSampler:
    """Every example once an epoch, in the same number of batches each time, as the trainer requires."""

    def __init__(self, sources: np.ndarray, targets: np.ndarray, budget: int, seed: int, processes: int = 1):
        """`sources` and `targets` are lengths. The budget counts both sides with their padding."""
        self._sources, self._targets, self._seed, self._epoch = sources, targets, seed, 0
        self._bounds = [0]
        longest_source = longest_target = 0
        for place, example in enumerate(self._sorted(np.random.default_rng(seed))):
            longest_source = max(longest_source, sources[example])
            longest_target = max(longest_target, targets[example])
            count = place - self._bounds[-1] + 1
            if count > 1 and count * (longest_source + longest_target) > budget:
                self._bounds.append(place)
                longest_source, longest_target = sources[example], targets[example]
        self._bounds.append(len(sources))
        # Each process needs as many batches as the others, so the largest are halved until they have.
        while len(self) % processes and len(self) < len(sources):
            widest = int(np.argmax(np.diff(self._bounds)))
            self._bounds.insert(widest + 1, (self._bounds[widest] + self._bounds[widest + 1]) // 2)

    def set_epoch(self, epoch: int) -> None:
        self._epoch = epoch

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def __iter__(self) -> Iterator[list[int]]:
        rng = np.random.default_rng([self._seed, self._epoch])
        order = self._sorted(rng)
        for batch in rng.permutation(len(self)):
            yield order[self._bounds[batch] : self._bounds[batch + 1]].tolist()

    def _sorted(self, rng: np.random.Generator) -> np.ndarray:
        # Only examples of equal lengths change places between epochs, so the bounds hold for all of them.
        bands = np.rint(np.log(self._sources) / np.log(1.07))
        targets = np.where(bands % 2, -self._targets, self._targets)
        return np.lexsort((rng.random(len(bands)), self._sources, targets, bands))
