"""The distribution of each row's next token, over a whole vocabulary."""

import math

import torch

from nlg_recipes.engines.network import Function
from nlg_recipes.engines.sparse_attention import SparseAttention

_LIKELY = 24
_BLOCK = 32
_MOST_ROWS = 128  # whose logits are held at one time; those of a whole step could take hundreds of megabytes


class NextTokens:
    """What `Steps` tells of the next token.

    Args:
        states: (hypotheses, width), the input of the output layer.
        head: (vocabulary, width), the output layer's weights.
        int8_head: The same layer, quantized. It is good enough to find the likely tokens, but not to rank them,
            so they are scored again exactly, and the softmax is taken over them alone.
    """

    def __init__(self, states: torch.Tensor, head: torch.Tensor, int8_head: Function | None) -> None:
        self._states, self._head, self._int8_head = states, head, int8_head
        self._likely, self._log_normalizers = self._ranked(_LIKELY)

    def likeliest(self, count: int) -> list[list[int]]:
        return list((self._likely if count <= _LIKELY else self._ranked(count)[0])[:, :count].tolist())

    def log_probabilities(self, rows: list[int], tokens: list[int]) -> list[float]:
        index = torch.tensor(rows)
        logits = self._scored(self._states[index], torch.tensor(tokens)[:, None])[:, 0]
        return list((logits - self._log_normalizers[index]).nan_to_num(-1e4, neginf=-1e4).tolist())

    def _ranked(self, count: int) -> tuple[torch.Tensor, torch.Tensor]:
        """The best tokens (rows, count), best first, and the logarithm of the softmax's denominator (rows,)."""
        best, log_normalizers = [], []
        for states in self._states.tensor_split(math.ceil(len(self._states) / _MOST_ROWS)):
            logits = self._int8_head(states) if self._int8_head else states @ self._head.T
            tokens = _top(logits, count)
            exact, order = self._scored(states, tokens).sort(descending=True)
            best.append(tokens.gather(1, order))
            log_normalizers.append((exact if self._int8_head else logits).logsumexp(1))
        return torch.cat(best), torch.cat(log_normalizers)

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
