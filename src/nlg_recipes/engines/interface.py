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
        """Each row's best next tokens."""

    def log_probabilities(self, rows: list[int], tokens: list[int]) -> list[float]: ...

    def advance(self, rows: list[int], tokens: list[int], owners: list[int]) -> None:
        """Go on with these rows, each with one more token. `owners` are their sources, in ascending order."""


class Engine(Protocol):
    name: str
    codec: SubwordCodec
    window: int  # the most tokens of a source or an output
    batch_tokens: int  # of sources, in all batches that run at one time
    parallel: bool  # whether threads may run batches side by side

    def start(self, sources: Sequence[list[int]], vocabularies: Vocabularies) -> Steps:
        """Given each source's own tokens, an engine may leave out the other rare ones."""


def padded(rows: Sequence[Collection[int]], filler: int) -> tuple[torch.Tensor, torch.Tensor]:
    """The rows as a matrix, and where they are."""
    ids = [torch.tensor(list(row), dtype=torch.long) for row in rows]
    present = [torch.ones_like(row, dtype=torch.bool) for row in ids]
    return pad_sequence(ids, batch_first=True, padding_value=filler), pad_sequence(present, batch_first=True)
