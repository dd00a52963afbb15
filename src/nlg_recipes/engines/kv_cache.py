"""The keys and values of a batch being decoded by the CPU engines.

Each hypothesis has a list of the slots that it attends to, and products are taken with those alone. So
hypotheses share their source and their common past, and nothing is copied when the beam changes.
"""

import warnings
from collections.abc import Sequence

import torch
from torch.nn.functional import embedding_bag

warnings.filterwarnings("ignore", "Sparse CSR tensor support is in beta state")


class SparseAttention:
    """Attention in which each query sees only some rows of a large table, without gathering those rows.

    Args:
        rows: (..., visible): for each query, the rows that it sees. The leading dimensions are flattened to `queries`.
        biases: Added to the scores, and broadcast to the shape of `rows`. Minus infinity hides a row.
        table_size: The number of rows in the table.
    """

    def __init__(self, rows: torch.Tensor, biases: torch.Tensor, table_size: int) -> None:
        self.rows = rows.int().flatten(0, -2)
        queries, visible = self.rows.shape
        self._starts = torch.arange(queries + 1, dtype=torch.int32) * visible
        parts = self._starts, self.rows.view(-1), biases.expand(rows.shape).flatten().contiguous()
        self._pattern = torch.sparse_csr_tensor(*parts, (queries, table_size), check_invariants=False)

    def scores(self, queries: torch.Tensor, keys: torch.Tensor, scale: float = 1.0) -> torch.Tensor:
        """Scaled and biased dot products. On small matrices this is several times as fast as a dense batch.

        Args:
            queries: (queries, size).
            keys: (table_size, size).
            scale: What the products are multiplied by.

        Returns:
            (queries, visible).
        """
        return torch.sparse.sampled_addmm(self._pattern, queries, keys.T, alpha=scale).values().view(self.rows.shape)

    def weighted_sums(self, weights: torch.Tensor, values: torch.Tensor) -> torch.Tensor:
        """`weights` (queries, visible) and `values` (table_size, size) to (queries, size)."""
        rows, weights = self.rows.view(-1), weights.view(-1)
        return embedding_bag(rows, values, self._starts[:-1], mode="sum", per_sample_weights=weights)


class KVCache:
    """The decoder's attention, for one token of each live hypothesis at a time. `width` is heads * head size.

    Args:
        source_key_values: For each layer (tokens, 2 * width): a source token's key, then its value.
        lengths: The number of tokens of each source. The sources stand end to end.
        heads: The number of attention heads.
        scale: What the products of queries and keys are multiplied by.
    """

    def __init__(self, source_key_values: list[torch.Tensor], lengths: list[int], heads: int, scale: float) -> None:
        self._source, self._heads, self._scale = source_key_values, heads, scale
        sizes, places = torch.tensor(lengths)[:, None], torch.arange(max(lengths))
        mask = places < sizes  # (sources, longest)
        # A short source is padded with its first token, which the CPU has in its cache already.
        self._source_rows = self._key_rows(sizes.cumsum(0) - sizes + places * mask).int()
        self._source_biases = torch.where(mask, 0.0, -torch.inf)[:, None]
        # For each layer (slots, 2 * width), where a slot holds one decoded token.
        # Most batches need about a slot for each source token, and growing leaves holes in the heap.
        self._past = [layer.new_empty(len(layer), layer.shape[1]) for layer in source_key_values]
        # (rows, longest): the slots of each row's tokens, padded with its first.
        self._histories = torch.zeros(len(lengths), 0, dtype=torch.long)
        self._lengths = torch.zeros(len(lengths), dtype=torch.long)

    def advance(
        self, rows: list[int], sources: list[int], kept: Sequence[int] = (), biases: torch.Tensor | None = None
    ) -> None:
        """Start a step, and give each of its hypotheses a slot for its new token, whose place is in `positions`.

        Args:
            rows: For each hypothesis, the row that it extends; at first, its source's index.
            sources: For each hypothesis, the index of its source.
            kept: Rows that stay as they are, after the hypotheses.
            biases: (distances, heads), added to the scores of self-attention. The last is for all that are farther.
        """
        staying, count = torch.tensor([*rows, *kept]), len(rows)
        lengths = self._lengths[staying]
        histories = self._histories[staying, : int(lengths.max())]
        self._slots, self.positions = self._free_slots(histories, count), lengths[:count].clone()
        first = histories[:, :1] if histories.shape[1] else self._slots[:, None]
        self._histories, self._lengths = torch.cat([histories, first], 1), lengths
        self._histories[torch.arange(count), self.positions] = self._slots
        self._lengths[:count] += 1
        distances = self.positions[:, None] - torch.arange(int(self.positions.max()) + 1)  # negative at padding
        added = torch.where(distances >= 0, 0.0, -torch.inf)[:, None]
        if biases is not None:
            added = added + biases[distances.clamp(0, len(biases) - 1)].mT
        per_slot, index = 2 * self._heads, torch.tensor(sources)
        seen = self._key_rows(self._histories[:count, : distances.shape[1]])
        self._to_past = SparseAttention(seen, added, per_slot * len(self._past[0]))
        self._to_source = SparseAttention(
            self._source_rows[index], self._source_biases[index], per_slot * len(self._source[0])
        )

    def self_attention(self, layer: int, projected: torch.Tensor) -> torch.Tensor:
        """The new tokens' queries, keys and values (hypotheses, 3 * width) to their context (hypotheses, width)."""
        width = projected.shape[1] // 3
        self._past[layer].index_copy_(0, self._slots, projected[:, width:])
        return self._attend(projected[:, :width], self._past[layer], self._to_past)

    def cross_attention(self, layer: int, queries: torch.Tensor) -> torch.Tensor:
        """The new tokens' queries (hypotheses, width) to their context in the source (hypotheses, width)."""
        return self._attend(queries, self._source[layer], self._to_source)

    def _attend(self, queries: torch.Tensor, key_values: torch.Tensor, attention: SparseAttention) -> torch.Tensor:
        head_size = queries.shape[1] // self._heads
        # (slots * 2 * heads, head_size), in which a head's value stands `heads` rows after its key.
        table = key_values.view(-1, head_size)
        weights = attention.scores(queries.reshape(-1, head_size), table, self._scale).softmax(1)
        return attention.weighted_sums(weights, table[self._heads :]).view(queries.shape)

    def _key_rows(self, slots: torch.Tensor) -> torch.Tensor:
        """(hypotheses, tokens) to (hypotheses, heads, tokens): the rows of their keys in the table of `_attend`."""
        return 2 * self._heads * slots[:, None] + torch.arange(self._heads)[:, None]

    def _free_slots(self, taken: torch.Tensor, count: int) -> torch.Tensor:
        """(count,): slots that no live or kept row uses. The cache grows if there are too few."""
        size = len(self._past[0])
        free = torch.ones(size, dtype=torch.bool).index_fill_(0, taken.view(-1), False).nonzero()[:count, 0]
        if len(free) < count:
            for layer, past in enumerate(self._past):
                self._past[layer] = past.new_empty(size + max(count, size // 2), past.shape[1])
                self._past[layer][:size] = past
        return torch.cat([free, torch.arange(size, size + count - len(free))])
