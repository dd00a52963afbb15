"""The weights of the precedence features, looked up for many pairs at once.

A feature is four numbers: its template, two properties and a piece of context. They are packed into one key, which
NumPy finds several times as fast as Python finds a string.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count, repeat

import numpy as np

from nlg_recipes.trees.precedence import TEMPLATES, Context, Member, readings

_NUMBERS = {template[0]: number for number, template in enumerate(TEMPLATES)}
_EARLIER, _LATER = ([Member._fields.index(template[side]) for template in TEMPLATES] for side in (1, 2))
_CONTEXT = [Context._fields.index(name) if name else 0 for *_, name in TEMPLATES]
_HAS_CONTEXT = np.array([name is not None for *_, name in TEMPLATES], np.uint64)
_MIXER = 0x9E3779B97F4A7C15  # odd, so that keys stay distinct when they are multiplied by it, and spread evenly
_BUCKET_SHIFT = np.uint64(64 - 18)
_FAMILIES = 128  # at a time, so that the arrays stay in the processor's cache


class PairWeights:
    """Sums what `pair_features` spells out.

    Args:
        weights: By the features' strings.
    """

    def __init__(self, weights: Mapping[str, int]) -> None:
        ids: dict[str | None, int] = defaultdict(count(1).__next__)
        ids[None] = 0  # for no context, and for a string that no feature has
        numbers: list[int] = []
        for feature, weight in weights.items():
            for letter, earlier, later, context in readings(feature):
                if letter in _NUMBERS:  # a later release may have more templates
                    numbers += _NUMBERS[letter], ids[earlier], ids[later], ids[context], weight
        self._ids = dict(ids)
        # What a template's number and the three ids are multiplied by, to give keys that differ in their top bits.
        places = [1, *(len(TEMPLATES) * len(ids) ** power for power in range(3))]
        self._factors = np.array([place * _MIXER % 2**64 for place in places], np.uint64)
        table = np.array(numbers, np.int64).reshape(-1, 5)
        keys = table[:, :4].astype(np.uint64) @ self._factors
        order = keys.argsort()
        self._keys = np.append(keys[order], np.uint64(2**64 - 1))  # so that no search runs off the end
        self._weights = np.append(table[order, 4], 0).astype(np.int32)
        sizes = np.bincount((keys >> _BUCKET_SHIFT).astype(np.intp), minlength=1 << 64 - int(_BUCKET_SHIFT))
        self._bucket_starts = (sizes.cumsum() - sizes).astype(np.int32)

    def log_odds(self, families: Sequence[tuple[list[Member], Context]]) -> Iterator[list[list[int]]]:
        """For each family a matrix, in which `[a][b]` is the log-odds that the member `a` precedes `b`."""
        for start in range(0, len(families), _FAMILIES):
            members, contexts = zip(*families[start : start + _FAMILIES], strict=True)
            sizes = list(map(len, members))
            flat, at = self._sums(self._numbered([*chain(*members)]), self._numbered(contexts), np.array(sizes)), 0
            for size in sizes:
                yield [flat[row : row + size] for row in range(at, at + size * size, size)]
                at += size * size

    def _numbered(self, rows: Sequence[tuple[str, ...]]) -> np.ndarray:
        return np.fromiter(map(self._ids.get, chain(*rows), repeat(0)), np.uint64).reshape(len(rows), -1)

    def _sums(self, members: np.ndarray, contexts: np.ndarray, sizes: np.ndarray) -> list[int]:
        """The matrices of some families, flattened one after the other.

        Args:
            members: (members of all families, properties), as ids.
            contexts: (families, pieces of context), as ids.
            sizes: (families,).
        """
        template, earlier, later, context = self._factors
        shared = np.arange(len(TEMPLATES), dtype=np.uint64) * template + contexts[:, _CONTEXT] * _HAS_CONTEXT * context
        # (members, templates): a key is the sum of one member's first half and another's second.
        first_halves = members.take(_EARLIER, 1) * earlier + shared.repeat(sizes, 0)
        second_halves = members.take(_LATER, 1) * later
        cells = sizes * sizes
        size, first_member, first_cell = (
            values.repeat(cells) for values in (sizes, sizes.cumsum() - sizes, cells.cumsum() - cells)
        )
        row, column = np.divmod(np.arange(len(size)) - first_cell, size)
        keys = first_halves.take(first_member + row, 0) + second_halves.take(first_member + column, 0)
        evidence = self._look_up(keys.ravel()).reshape(keys.shape).sum(1)
        odds: list[int] = (evidence - evidence[first_cell + column * size + row]).tolist()
        return odds

    def _look_up(self, keys: np.ndarray) -> np.ndarray:
        """The weight of each key, or 0. Few buckets hold more than one key, and only those need a search."""
        places = self._bucket_starts.take((keys >> _BUCKET_SHIFT).view(np.int64)).astype(np.intp)
        further = np.flatnonzero(self._keys.take(places) < keys)
        places[further] = self._keys.searchsorted(keys[further])
        weights: np.ndarray = self._weights.take(places) * (self._keys.take(places) == keys)
        return weights
