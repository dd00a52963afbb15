"""Attention in which each query sees some rows of a large table, with no padding and without gathering those rows."""

import warnings
from functools import cached_property

import torch
from torch.nn.functional import embedding_bag

warnings.filterwarnings("ignore", "Sparse CSR tensor support is in beta state")


class SparseAttention:
    """Which rows each query sees. `pairs` is the number of all pairs of a query and a row.

    Args:
        rows: (pairs,): the rows that the first query sees, then those of the second, and so on.
        counts: (queries,): how many each sees.
        table_size: The number of rows in the table.
        biases: (pairs,), added to the scores.
    """

    def __init__(
        self, rows: torch.Tensor, counts: torch.Tensor, table_size: int, biases: torch.Tensor | None = None
    ) -> None:
        self._rows, self._counts = rows.int(), counts
        self._offsets = torch.nn.functional.pad(counts.cumsum(0), (1, 0)).int()
        parts = self._offsets, self._rows, torch.zeros(len(rows)) if biases is None else biases
        self._pattern = torch.sparse_csr_tensor(*parts, (len(counts), table_size), check_invariants=False)

    def scores(self, queries: torch.Tensor, keys: torch.Tensor, scale: float = 1.0) -> torch.Tensor:
        """Scaled and biased dot products. On small matrices this is several times as fast as a dense batch.

        Args:
            queries: (queries, size).
            keys: (table_size, size).
            scale: What the products are multiplied by.

        Returns:
            (pairs,).
        """
        return torch.sparse.sampled_addmm(self._pattern, queries, keys.T, alpha=scale).values()

    def context(self, scores: torch.Tensor, values: torch.Tensor) -> torch.Tensor:
        """The softmax of each query's `scores` (pairs,), applied to `values` (table_size, size): (queries, size)."""
        highest = torch.segment_reduce(scores, "max", offsets=self._offsets, unsafe=True)
        weights = scores.sub_(highest.index_select(0, self._queries)).exp_()
        totals = torch.segment_reduce(weights, "sum", offsets=self._offsets, unsafe=True)
        sums = embedding_bag(self._rows, values, self._offsets[:-1], mode="sum", per_sample_weights=weights)
        return sums.div_(totals[:, None])

    @cached_property
    def _queries(self) -> torch.Tensor:
        """(pairs,): the query of each."""
        return torch.repeat_interleave(self._counts, output_size=len(self._rows))
