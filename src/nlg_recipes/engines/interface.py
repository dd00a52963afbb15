"""What a search asks of a model."""

from collections.abc import Collection, Sequence
from typing import Protocol

import torch
from torch.nn.utils.rnn import pad_sequence

from nlg_recipes.checkpoint.subword_codec import SubwordCodec

Vocabularies = Sequence[Collection[int]]


class Steps(Protocol):
    """A batch being decoded, with a row for each live hypothesis. At first each source has one."""

    def likeliest(self, count: int) -> list[list[int]]:
        """For each row, its `count` likeliest next tokens, best first."""

    def log_probabilities(self, rows: list[int], tokens: list[int]) -> list[float]:
        """For each i, the log-probability that `tokens[i]` comes next in the row `rows[i]`."""

    def advance(self, rows: list[int], tokens: list[int], sources: list[int], kept: Sequence[int] = ()) -> None:
        """Take a step. The first three lists have an item for each new row.

        Args:
            rows: The row that it extends. A row may be extended several times, or dropped.
            tokens: The token that it adds.
            sources: The index of its source, in ascending order.
            kept: Rows that a later step may extend, if the engine `resumes`. They are numbered after the new rows.
        """


class Engine(Protocol):
    name: str
    codec: SubwordCodec
    window: int  # the most tokens of a source or an output
    batch_tokens: int  # of sources, in one batch
    parallel: bool  # whether threads may run batches side by side
    resumes: bool  # whether a hypothesis can wait, so that those of one step differ in length

    def start(self, sources: Sequence[list[int]], vocabularies: Vocabularies) -> Steps:
        """Encode a batch, and decode up to the first token that the search chooses.

        Args:
            sources: The token ids of each input.
            vocabularies: For each source, the tokens that its output may need. An engine may ignore other rare ones.
        """


def padded(rows: Sequence[Collection[int]], filler: int) -> tuple[torch.Tensor, torch.Tensor]:
    """The rows as a matrix (rows, longest), and a mask of that shape which is false at the filler."""
    ids = [torch.tensor(list(row), dtype=torch.long) for row in rows]
    masks = [torch.ones_like(row, dtype=torch.bool) for row in ids]
    return pad_sequence(ids, batch_first=True, padding_value=filler), pad_sequence(masks, batch_first=True)
