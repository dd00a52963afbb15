"""The keys and values of a batch being decoded.

Each hypothesis has a list of the slots that it attends to, and products are taken with those alone. So
hypotheses share their source and their common past, and nothing is copied when the beam changes.
"""

import warnings

import torch
from torch.nn.functional import embedding_bag

warnings.filterwarnings("ignore", "Sparse CSR tensor support is in beta state")


class SparseAttention:
    """For each query, some rows of a table, each with a bias."""

    def __init__(self, rows: torch.Tensor, biases: torch.Tensor, table_size: int) -> None:
        self.rows = rows.int().flatten(0, -2)
        count, width = self.rows.shape
        self._starts = torch.arange(count + 1, dtype=torch.int32) * width
        parts = self._starts, self.rows.view(-1), biases.expand(rows.shape).flatten().contiguous()
        self._pattern = torch.sparse_csr_tensor(*parts, (count, table_size), check_invariants=False)

    def products(self, queries: torch.Tensor, table: torch.Tensor, scale: float = 1.0) -> torch.Tensor:
        """(queries, picks). On small matrices this is several times as fast as a batch of dense products."""
        return torch.sparse.sampled_addmm(self._pattern, queries, table.T, alpha=scale).values().view(self.rows.shape)

    def sums(self, weights: torch.Tensor, table: torch.Tensor) -> torch.Tensor:
        rows, weights = self.rows.view(-1), weights.view(-1)
        return embedding_bag(rows, table, self._starts[:-1], mode="sum", per_sample_weights=weights)


class KVCache:
    def __init__(self, memories: list[torch.Tensor], present: torch.Tensor, heads: int, scale: float) -> None:
        """A layer's memory has a row for each place in `present` (sources, tokens): its key, then its value."""
        self._memories, self._heads, self._scale = memories, heads, scale
        self._source_rows = self._by_head(torch.arange(present.numel()).view(present.shape)).int()
        self._source_biases = torch.where(present, 0.0, -torch.inf)[:, None]
        # Most batches need about a slot for each source token, and growing leaves holes in the heap.
        self._stores = [memory.new_empty(3 * len(memory) // 2, memory.shape[1]) for memory in memories]
        self._ancestry = torch.zeros(len(present), 0, dtype=torch.long)  # the slots of each row's tokens
        self.position = -1

    def advance(self, rows: list[int], owners: list[int], biases: torch.Tensor | None = None) -> None:
        """Give each row a slot for its next token. `biases` are (heads, tokens so far and that one)."""
        self.position += 1
        ancestry = self._ancestry[rows]
        self._slots = self._free_slots(ancestry, len(rows))
        self._ancestry = torch.cat([ancestry, self._slots[:, None]], 1)
        per_slot, sources = 2 * self._heads, torch.tensor(owners)
        biases = torch.zeros(1) if biases is None else biases
        self._own = SparseAttention(self._by_head(self._ancestry), biases, per_slot * len(self._stores[0]))
        self._source = SparseAttention(
            self._source_rows[sources], self._source_biases[sources], per_slot * len(self._memories[0])
        )

    def attend_to_own(self, layer: int, inputs: torch.Tensor) -> torch.Tensor:
        """`inputs` has each row's query, key and value, side by side."""
        width = inputs.shape[1] // 3
        self._stores[layer].index_copy_(0, self._slots, inputs[:, width:])
        return self._attend(inputs[:, :width], self._stores[layer], self._own)

    def attend_to_source(self, layer: int, queries: torch.Tensor) -> torch.Tensor:
        return self._attend(queries, self._memories[layer], self._source)

    def _attend(self, queries: torch.Tensor, store: torch.Tensor, picks: SparseAttention) -> torch.Tensor:
        size = queries.shape[1] // self._heads
        table = store.view(-1, size)
        weights = picks.products(queries.reshape(-1, size), table, self._scale).softmax(1)
        return picks.sums(weights, table[self._heads :]).view(queries.shape)

    def _by_head(self, slots: torch.Tensor) -> torch.Tensor:
        """(rows, tokens) to (rows, heads, tokens): where each head's keys are, in a store cut into heads."""
        return 2 * self._heads * slots[:, None] + torch.arange(self._heads)[:, None]

    def _free_slots(self, taken: torch.Tensor, count: int) -> torch.Tensor:
        size = len(self._stores[0])
        free = torch.ones(size, dtype=torch.bool).index_fill_(0, taken.view(-1), False).nonzero()[:count, 0]
        if len(free) < count:
            for layer, store in enumerate(self._stores):
                self._stores[layer] = store.new_empty(size + max(count, size // 2), store.shape[1])
                self._stores[layer][:size] = store
        return torch.cat([free, torch.arange(size, size + count - len(free))])
