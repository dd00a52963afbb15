"""What a search asks of a model, and the reference engine, which runs any seq2seq model on any device."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, Protocol, TypeVar

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers.modeling_outputs import BaseModelOutput

from nlg_recipes.hub.encoding import Encoder

Vocabularies = Sequence[Collection[int]]


class Steps(Protocol):
    """A batch being decoded, with a row for each live hypothesis. At first each source has one."""

    def likeliest(self, count: int) -> list[list[int]]:
        """Each row's best next tokens."""

    def log_probabilities(self, rows: list[int], tokens: list[int]) -> list[float]: ...

    def advance(self, rows: list[int], tokens: list[int], owners: list[int]) -> None:
        """Go on with these rows, each with one more token. `owners` are their sources, in ascending order."""


class Engine(Protocol):
    window: int  # the most tokens of a source or an output
    batch_tokens: int

    def start(self, sources: Sequence[list[int]], vocabularies: Vocabularies) -> Steps:
        """Given each source's own tokens, an engine may leave out the other rare ones."""


class _Job(Protocol):
    source: list[int]


_J = TypeVar("_J", bound=_Job)


def batches(jobs: Sequence[_J], budget: int) -> Iterator[list[_J]]:
    """Sources of like length together, so that little is padding and a batch ends at about one time."""
    batch: list[_J] = []
    for job in sorted(jobs, key=lambda job: len(job.source)):
        if batch and (len(batch) + 1) * (len(job.source) + 8) > budget:
            yield batch
            batch = []
        batch.append(job)
    if batch:
        yield batch


def padded(rows: Sequence[Collection[int]], filler: int) -> tuple[torch.Tensor, torch.Tensor]:
    """The rows as a matrix, and where they are."""
    ids = [torch.tensor(list(row), dtype=torch.long) for row in rows]
    present = [torch.ones_like(row, dtype=torch.bool) for row in ids]
    return pad_sequence(ids, batch_first=True, padding_value=filler), pad_sequence(present, batch_first=True)


class ReferenceEngine:
    batch_tokens = 2000

    def __init__(self, model: Any, encoder: Encoder) -> None:
        self._model, self._encoder = model, encoder
        self.window: int = getattr(model.config, "max_position_embeddings", None) or 1024

    def start(self, sources: Sequence[list[int]], vocabularies: Vocabularies) -> Steps:
        return _ReferenceSteps(self._model, self._encoder, sources)


class _ReferenceSteps:
    def __init__(self, model: Any, encoder: Encoder, sources: Sequence[list[int]]) -> None:
        self._model, self._device = model, model.device
        ids, present = padded(sources, encoder.pad)
        self._mask = present.long().to(self._device)
        encoded = model.get_encoder()(input_ids=ids.to(self._device), attention_mask=self._mask)
        self._encoded = encoded.last_hidden_state
        self._owners = list(range(len(sources)))
        self._cache: Any = None
        self._feed([[model.config.decoder_start_token_id, *encoder.prefix]] * len(sources))

    def likeliest(self, count: int) -> list[list[int]]:
        return list(self._next.topk(count).indices.tolist())

    def log_probabilities(self, rows: list[int], tokens: list[int]) -> list[float]:
        return list(self._next[rows, tokens].nan_to_num(-1e4, neginf=-1e4).tolist())

    def advance(self, rows: list[int], tokens: list[int], owners: list[int]) -> None:
        index = torch.tensor(rows, device=self._device)
        self._cache.self_attention_cache.reorder_cache(index)
        if owners != self._owners:  # the hypotheses of one sentence share its source
            self._cache.cross_attention_cache.reorder_cache(index)
            self._encoded, self._mask, self._owners = self._encoded[index], self._mask[index], owners
        self._feed([[token] for token in tokens])

    def _feed(self, tokens: list[list[int]]) -> None:
        output = self._model(
            encoder_outputs=BaseModelOutput(last_hidden_state=self._encoded),
            attention_mask=self._mask,
            decoder_input_ids=torch.tensor(tokens, device=self._device),
            cache=self._cache,
            use_cache=True,
        )
        self._cache = output.cache
        self._next = output.logits[:, -1].log_softmax(-1)
