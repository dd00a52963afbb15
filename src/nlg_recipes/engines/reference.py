"""The reference engine: plain transformers, for any seq2seq model on any device."""

from collections.abc import Sequence
from typing import Any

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

    def start(self, sources: Sequence[list[int]], vocabularies: Vocabularies) -> Steps:
        return _ReferenceSteps(self._model, self.codec, sources)


class _ReferenceSteps:
    def __init__(self, model: Any, codec: SubwordCodec, sources: Sequence[list[int]]) -> None:
        self._model, self._device = model, model.device
        ids, mask = padded(sources, codec.pad)
        self._mask = mask.long().to(self._device)
        encoded = model.get_encoder()(input_ids=ids.to(self._device), attention_mask=self._mask)
        self._encoded = encoded.last_hidden_state  # (hypotheses, source tokens, width)
        self._sources = list(range(len(sources)))
        self._cache: Any = None
        self._feed([[model.config.decoder_start_token_id, *codec.prefix]] * len(sources))

    def likeliest(self, count: int) -> list[list[int]]:
        return list(self._next.topk(count).indices.tolist())

    def log_probabilities(self, rows: list[int], tokens: list[int]) -> list[float]:
        return list(self._next[rows, tokens].nan_to_num(-1e4, neginf=-1e4).tolist())

    def advance(self, rows: list[int], tokens: list[int], sources: list[int], kept: Sequence[int] = ()) -> None:
        index = torch.tensor(rows, device=self._device)
        self._cache.self_attention_cache.reorder_cache(index)
        if sources != self._sources:  # the hypotheses of one sentence share its source
            self._cache.cross_attention_cache.reorder_cache(index)
            self._encoded, self._mask, self._sources = self._encoded[index], self._mask[index], sources
        self._feed([[token] for token in tokens])

    def _feed(self, tokens: list[list[int]]) -> None:
        from transformers.modeling_outputs import BaseModelOutput  # our other engines start without transformers

        output = self._model(
            encoder_outputs=BaseModelOutput(last_hidden_state=self._encoded),
            attention_mask=self._mask,
            decoder_input_ids=torch.tensor(tokens, device=self._device),
            cache=self._cache,
            use_cache=True,
        )
        self._cache = output.cache
        self._next = output.logits[:, -1].log_softmax(-1)  # (hypotheses, vocabulary)
