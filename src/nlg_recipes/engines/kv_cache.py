"""The keys and values of all that a CPU engine is decoding, in one pool with a slot for each token.

A prefix is a list of slots, and attention takes products with those alone. So hypotheses share their source and
their common past, nothing is copied when the beam changes, and sources come and go while others are under way.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from weakref import WeakSet

import numpy as np
import torch

from nlg_recipes.engines.sparse_attention import SparseAttention

Slots = np.ndarray[Any, np.dtype[np.int32]]


@dataclass(eq=False)
class Source:
    slots: Slots


@dataclass(eq=False)
class Prefix:
    """The start of an output. Its slots and its source's are used again once nothing refers to it."""

    source: Source
    slots: Slots


class KVCache:
    """The decoder's attention. `width` is heads * head size.

    Args:
        layers: The number of the decoder's layers.
        heads: The number of attention heads.
        scale: What the products of queries and keys are multiplied by.
        slots: How many tokens there is room for at first. Growing leaves holes in the heap.
        width: That of a key.
        biases: (distances, heads), added to the scores of self-attention. The last is for all that are farther.
    """

    def __init__(
        self, layers: int, heads: int, scale: float, slots: int, width: int, biases: torch.Tensor | None = None
    ) -> None:
        self._heads, self._scale, self._biases = heads, scale, biases
        self._pool = [torch.empty(slots, 2 * width) for _ in range(layers)]  # in a slot, the key and then the value
        self._free = np.arange(slots, dtype=np.int32)
        self._held: WeakSet[Prefix] = WeakSet()

    def add_sources(self, key_values: Sequence[torch.Tensor], lengths: list[int]) -> list[Prefix]:
        """The empty prefix of each source.

        Args:
            key_values: For each layer (tokens, 2 * width): a source token's key, then its value.
            lengths: The number of tokens of each source. The sources stand end to end.
        """
        slots = self._take(sum(lengths))
        for pool, layer in zip(self._pool, key_values, strict=True):
            pool.index_copy_(0, torch.from_numpy(slots).long(), layer)
        prefixes = [Prefix(Source(part), slots[:0]) for part in np.split(slots, np.cumsum(lengths)[:-1])]
        self._held.update(prefixes)
        return prefixes

    def extend(self, parents: Sequence[Prefix], counts: Sequence[int]) -> list[Prefix]:
        """Start a step that adds so many tokens to each parent. Gives the prefix that ends with each new token."""
        slots, prefixes = self._take(sum(counts)), list[Prefix]()
        for parent, count in zip(parents, counts, strict=True):
            whole = np.concatenate([parent.slots, slots[len(prefixes) : len(prefixes) + count]])
            prefixes += (Prefix(parent.source, whole[: end + 1]) for end in range(len(parent.slots), len(whole)))
        self._held.update(prefixes)
        self._new_slots = torch.from_numpy(slots).long()
        self._to_past = self._attention([prefix.slots for prefix in prefixes], self._biases)
        self._to_source = self._attention([prefix.source.slots for prefix in prefixes], None)
        return prefixes

    def self_attention(self, layer: int, projected: torch.Tensor) -> torch.Tensor:
        """The new tokens' queries, keys and values (tokens, 3 * width) to their context (tokens, width)."""
        width = projected.shape[1] // 3
        self._pool[layer].index_copy_(0, self._new_slots, projected[:, width:])
        return self._attend(projected[:, :width], layer, self._to_past)

    def cross_attention(self, layer: int, queries: torch.Tensor) -> torch.Tensor:
        """The new tokens' queries (tokens, width) to their context in the source (tokens, width)."""
        return self._attend(queries, layer, self._to_source)

    def _attend(self, queries: torch.Tensor, layer: int, attention: SparseAttention) -> torch.Tensor:
        head_size = queries.shape[1] // self._heads
        # (slots * 2 * heads, head_size), in which a head's value stands `heads` rows after its key.
        table = self._pool[layer].view(-1, head_size)
        scores = attention.scores(queries.reshape(-1, head_size), table, self._scale)
        return attention.context(scores, table[self._heads :]).view(queries.shape)

    def _attention(self, visible: list[Slots], biases: torch.Tensor | None) -> SparseAttention:
        """With a query for each head of each new token, and rows as in the table of `_attend`."""
        lengths = np.fromiter(map(len, visible), np.int32)
        counts = lengths.repeat(self._heads)
        ends = counts.cumsum(dtype=np.int32)
        # For each pair of a query and a slot: the query's head, and how many of its slots follow this one.
        heads = np.tile(np.arange(self._heads, dtype=np.int32), len(visible)).repeat(counts)
        distances = (ends - 1).repeat(counts) - np.arange(ends[-1], dtype=np.int32)
        last = (lengths.cumsum(dtype=np.int32) - 1).repeat(lengths * self._heads)
        rows = (2 * self._heads * np.concatenate(visible)).take(last - distances) + heads
        added = None
        if biases is not None:
            added = torch.from_numpy(biases.numpy().take(distances.clip(max=len(biases) - 1) * self._heads + heads))
        table_size = 2 * self._heads * len(self._pool[0])
        return SparseAttention(torch.from_numpy(rows), torch.from_numpy(counts), table_size, added)

    def _take(self, count: int) -> Slots:
        """Slots that no prefix uses. The pool grows if there are too few."""
        size = len(self._pool[0])
        if len(self._free) < count:
            is_free, held = np.ones(size, dtype=bool), list(self._held)
            for prefix in held:
                is_free[prefix.slots] = is_free[prefix.source.slots] = False
            self._free = is_free.nonzero()[0].astype(np.int32)
        if len(self._free) < count:
            more = max(count, size // 4)
            for layer, pool in enumerate(self._pool):
                self._pool[layer] = pool.new_empty(size + more, pool.shape[1])
                self._pool[layer][:size] = pool
            self._free = np.concatenate([self._free, np.arange(size, size + more, dtype=np.int32)])
        taken, self._free = self._free[:count], self._free[count:]
        return taken
