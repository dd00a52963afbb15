"""Sources as an encoder takes them: end to end, so that no product is spent on padding."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby

import torch
from torch.nn.functional import scaled_dot_product_attention

from nlg_recipes.engines.network import by_head

_BLOCK_TOKENS = 500  # the activations of many more would not stay in the CPU's cache


class SourceBlock:
    """A few sources. Those of one length attend in one call if they stand together."""

    def __init__(self, sources: Sequence[list[int]]) -> None:
        self.ids = torch.tensor(list(chain(*sources)))
        self.positions = torch.tensor([position for source in sources for position in range(len(source))])
        self.lengths = list(map(len, sources))
        self._shapes = [(len(list(run)), length) for length, run in groupby(self.lengths)]

    def self_attention(
        self, projected: torch.Tensor, heads: int, scale: float | None = None, bias: torch.Tensor | None = None
    ) -> torch.Tensor:
        """Each token's context (tokens, width) in its own source.

        Args:
            projected: (tokens, 3 * width): queries, keys and values.
            heads: The number of attention heads.
            scale: What the products of queries and keys are multiplied by; by default as in the first transformer.
            bias: (1, heads, longest, longest), added to the scores.
        """
        contexts, runs = [], projected.split([count * length for count, length in self._shapes])
        for run, (count, length) in zip(runs, self._shapes, strict=True):
            queries, keys, values = by_head(run, (count, length), 3, heads)
            added = None if bias is None else bias[..., :length, :length]
            context = scaled_dot_product_attention(queries, keys, values, added, scale=scale)
            contexts.append(context.transpose(1, 2).reshape(len(run), -1))
        return torch.cat(contexts)


def source_blocks(sources: Sequence[list[int]]) -> Iterator[SourceBlock]:
    start = tokens = 0
    for end, source in enumerate(sources, 1):
        tokens += len(source)
        if tokens >= _BLOCK_TOKENS or end == len(sources):
            yield SourceBlock(sources[start:end])
            start, tokens = end, 0
