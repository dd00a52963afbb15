"""The reference engine: plain transformers, for any seq2seq model on any device."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch

from nlg_recipes.checkpoint.subword_codec import SubwordCodec
from nlg_recipes.engines.interface import Steps, Vocabularies, padded


class ReferenceEngine:
    """An `Engine` around a transformers model, which stays on its device."""

    batch_tokens = 2000
    name = "reference"
    parallel = False
    resumes = False

    def __init__(self, model: Any, codec: SubwordCodec) -> None:
        self._model, self.codec = model, codec
        self.window: int = getattr(model.config, "max_position_embeddings", None) or 1024
        self.opening = [model.config.decoder_start_token_id, *codec.prefix]

    def start(self, tokens: int) -> Steps:
        return _ReferenceSteps(self._model, self.codec)


class _Prefix(NamedTuple):
    source: int
    row: int  # in the model's cache


class _ReferenceSteps:
    def __init__(self, model: Any, codec: SubwordCodec) -> None:
        self._model, self._device, self._pad = model, model.device, codec.pad

    def encode(self, sources: Sequence[list[int]], vocabularies: Vocabularies) -> list[_Prefix]:
        ids, mask = padded(sources, self._pad)
        self._mask = mask.long().to(self._device)
        encoded = self._model.get_encoder()(input_ids=ids.to(self._device), attention_mask=self._mask)
        self._encoded = encoded.last_hidden_state  # (hypotheses, source tokens, width)
        self._sources = list(range(len(sources)))
        self._cache: Any = None
        return [_Prefix(source, source) for source in self._sources]

    def likeliest(self, count: int) -> list[list[int]]:
        return list(self._next.topk(count).indices.tolist())

    def log_probabilities(self, rows: list[int], tokens: list[int]) -> list[float]:
        return list(self._next[rows, tokens].nan_to_num(-1e4, neginf=-1e4).tolist())

    def read(self, prefixes: Sequence[_Prefix], runs: Sequence[Sequence[int]]) -> list[_Prefix]:
        from transformers.modeling_outputs import BaseModelOutput  # our other engines start without transformers

        sources = [prefix.source for prefix in prefixes]
        index = torch.tensor([prefix.row for prefix in prefixes], device=self._device)
        if self._cache is not None:
            self._cache.self_attention_cache.reorder_cache(index)
            if sources != self._sources:  # the hypotheses of one sentence share its source
                self._cache.cross_attention_cache.reorder_cache(index)
                self._encoded, self._mask, self._sources = self._encoded[index], self._mask[index], sources
        output = self._model(
            encoder_outputs=BaseModelOutput(last_hidden_state=self._encoded),
            attention_mask=self._mask,
            decoder_input_ids=torch.tensor(runs, device=self._device),
            cache=self._cache,
            use_cache=True,
        )
        self._cache = output.cache
        self._next = output.logits.flatten(0, 1).log_softmax(-1)  # (tokens, vocabulary)
        return [_Prefix(source, row) for row, source in enumerate(sources) for _ in runs[row]]
