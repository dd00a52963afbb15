"""The distribution of each row's next token, over a whole vocabulary."""

import math

import torch

from nlg_recipes.engines.network import Function
from nlg_recipes.engines.sparse_attention import SparseAttention

_LIKELY = 24
_BLOCK = 32


class NextTokens:
    """What `Steps` tells of the next token.

    Args:
        states: (hypotheses, width), the input of the output layer.
        head: (vocabulary, width), the output layer's weights.
        int8_head: The same layer, quantized. It is good enough to find the likely tokens, but not to rank them,
            so they are scored again exactly, and the softmax is taken over them alone.
    """

    def __init__(self, states: torch.Tensor, head: torch.Tensor, int8_head: Function | None) -> None:
        self._states, self._head = states, head
        self._logits = int8_head(states) if int8_head else states @ head.T
        self._likely, self._exact = self._ranked(_LIKELY)
        self._log_normalizers = (self._exact if int8_head else self._logits).logsumexp(1)

    def likeliest(self, count: int) -> list[list[int]]:
        return list((self._likely if count <= _LIKELY else self._ranked(count)[0])[:, :count].tolist())

    def log_probabilities(self, rows: list[int], tokens: list[int]) -> list[float]:
        index = torch.tensor(rows)
        logits = self._scored(self._states[index], torch.tensor(tokens)[:, None])[:, 0]
        return list((logits - self._log_normalizers[index]).nan_to_num(-1e4, neginf=-1e4).tolist())

    def _ranked(self, count: int) -> tuple[torch.Tensor, torch.Tensor]:
        """The best tokens and their exact logits, both (hypotheses, count), best first."""
        tokens = _top(self._logits, count)
        exact, order = self._scored(self._states, tokens).sort(descending=True)
        return tokens.gather(1, order), exact

    def _scored(self, states: torch.Tensor, tokens: torch.Tensor) -> torch.Tensor:
        """The exact logits of `tokens` (rows, count), given `states` (rows, width)."""
        pairs = SparseAttention(tokens.flatten(), torch.full((len(tokens),), tokens.shape[1]), len(self._head))
        return pairs.scores(states, self._head).view(tokens.shape)


def _top(logits: torch.Tensor, count: int) -> torch.Tensor:
    """(rows, vocabulary) to the indices (rows, count) of the best logits, in any order.

    `topk` is slow on long rows, so it gets only the blocks of tokens that have the best maxima.
    """
    blocks = logits.view(len(logits), math.gcd(logits.shape[1], _BLOCK), -1)
    best = blocks.amax(1).topk(min(count, blocks.shape[2]), sorted=False).indices
    tokens = (best[:, None] + blocks.shape[2] * torch.arange(blocks.shape[1])[:, None]).flatten(1)
    return tokens.gather(1, logits.gather(1, tokens).topk(count, sorted=False).indices)
