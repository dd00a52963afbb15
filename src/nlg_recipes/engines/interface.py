"""What a search asks of a model."""

from collections.abc import Collection, Sequence
from typing import Any, Protocol

import torch
from torch.nn.utils.rnn import pad_sequence

from nlg_recipes.checkpoint.subword_codec import SubwordCodec

Vocabularies = Sequence[Collection[int]]


class Steps(Protocol):
    """A decoding under way. A prefix is the engine's record of a source and of the output that it has read so far."""

    def encode(self, sources: Sequence[list[int]], vocabularies: Vocabularies) -> list[Any]:
        """The empty prefix of each source.

        Args:
            sources: The token ids of each input.
            vocabularies: For each source, the tokens that its output may need. An engine may ignore other rare ones.
        """

    def read(self, prefixes: Sequence[Any], runs: Sequence[Sequence[int]]) -> list[Any]:
        """Take a step that adds a run of tokens to each prefix. It has a row for each token, and gives its prefix."""

    def likeliest(self, count: int) -> list[list[int]]:
        """For each row of the last step, its `count` likeliest next tokens, best first."""

    def log_probabilities(self, rows: list[int], tokens: list[int]) -> list[float]:
        """For each i, the log-probability that `tokens[i]` comes next in the row `rows[i]` of the last step."""


class Engine(Protocol):
    name: str
    codec: SubwordCodec
    opening: list[int]  # the tokens that the decoder reads before the first that a search chooses
    window: int  # the most tokens of a source or an output
    batch_tokens: int  # of the sources that are under way at one time
    parallel: bool  # whether threads may decode side by side
    # Whether any prefix can go on at any time, by a run of any length. If not, a step extends only the prefixes
    # that the call before it gave, all by as many tokens.
    resumes: bool

    def start(self, tokens: int) -> Steps:
        """Begin a decoding, with room for sources of about so many tokens at a time."""


def padded(rows: Sequence[Collection[int]], filler: int) -> tuple[torch.Tensor, torch.Tensor]:
    """The rows as a matrix (rows, longest), and a mask of that shape which is false at the filler."""
    ids = [torch.tensor(list(row), dtype=torch.long) for row in rows]
    masks = [torch.ones_like(row, dtype=torch.bool) for row in ids]
    return pad_sequence(ids, batch_first=True, padding_value=filler), pad_sequence(masks, batch_first=True)
