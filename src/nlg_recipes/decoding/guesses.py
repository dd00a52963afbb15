"""Guessing what the model will write next, so that it can read several tokens in one step."""

from collections import defaultdict
from collections.abc import Collection, Sequence

_CONTEXTS = (3, 2, 1)  # tokens
_FORCED = 0  # stands beside the lengths of contexts, for a token that has no rival


class Record:
    """How often the guesses of each kind have been the model's choice, over all the sources of a search."""

    def __init__(self) -> None:
        # The record starts hopeful, since a search of one source has no time to learn.
        self._hits, self._guesses = defaultdict[int, int](lambda: 17), defaultdict[int, int](lambda: 20)

    def add(self, kind: int, is_hit: bool) -> None:
        self._hits[kind] += is_hit
        self._guesses[kind] += 1

    def chance(self, kind: int) -> float:
        return 1.0 if kind == _FORCED else self._hits[kind] / self._guesses[kind]


class Guesser:
    """It expects what followed the same last tokens in the draft, or in what the model has written since.

    Args:
        draft: The tokens of a text that is much like the output.
        record: It is shared with the other sources' guessers.
    """

    def __init__(self, draft: Sequence[int], record: Record) -> None:
        self._record, self._followers = record, dict[tuple[int, ...], int]()
        for place in reversed(range(len(draft))):
            self._remember(tuple(draft[max(0, place - _CONTEXTS[0]) : place]), draft[place])

    def guess(self, tokens: tuple[int, ...], allowed: Collection[int] | None) -> tuple[int, float] | None:
        """A token to follow these, if any is expected, and the chance that it is the model's choice."""
        found = self._look_up(tokens, allowed)
        return found and (found[0], self._record.chance(found[1]))

    def learn(self, tokens: tuple[int, ...], allowed: Collection[int] | None, choice: int) -> None:
        if found := self._look_up(tokens, allowed):
            self._record.add(found[1], found[0] == choice)
        self._remember(tokens, choice)

    def _look_up(self, tokens: tuple[int, ...], allowed: Collection[int] | None) -> tuple[int, int] | None:
        if allowed and len(allowed) == 1:
            return next(iter(allowed)), _FORCED
        for length in _CONTEXTS:
            token = self._followers.get(tokens[-length:])
            if token is not None and (allowed is None or token in allowed):
                return token, length
        return None

    def _remember(self, tokens: tuple[int, ...], follower: int) -> None:
        for length in _CONTEXTS:
            self._followers[tokens[-length:]] = follower
