"""An engine for T5 on a CPU."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch.nn.functional import scaled_dot_product_attention

from nlg_recipes.hub.encoding import Encoder
from nlg_recipes.inference.products import Function, by_head, dense, product
from nlg_recipes.inference.steps import Steps, Vocabularies, padded
from nlg_recipes.inference.stores import Stores

_EXACT = 12


class _Attention(NamedTuple):
    norm: Function
    inputs: Function  # queries, and for self-attention keys and values
    output: Function


class _FeedForward:
    def __init__(self, layer: Any, int8: bool) -> None:
        own, self._norm = layer.DenseReluDense, layer.layer_norm
        self._gated, self._activation = hasattr(own, "wi_0"), own.act
        self._widen = dense(*([own.wi_0, own.wi_1] if self._gated else [own.wi]), int8=int8)
        self._narrow = dense(own.wo, int8=int8)

    def __call__(self, states: torch.Tensor) -> torch.Tensor:
        wide = self._widen(self._norm(states))
        gate, values = wide.chunk(2, -1) if self._gated else (wide, None)
        wide = self._activation(gate)
        return self._narrow(wide if values is None else wide.mul_(values)).add_(states)


class T5Engine:
    batch_tokens = 3000
    window = 1024

    @torch.no_grad()
    def __init__(self, model: Any, encoder: Encoder, int8: bool) -> None:
        config, reader, writer = model.config, model.get_encoder(), model.get_decoder()
        self.opening = [config.decoder_start_token_id, *encoder.prefix]
        self._heads, self._pad = config.num_heads, encoder.pad
        self.embed, self.norm = writer.embed_tokens, writer.final_layer_norm
        self._embed_source, self._encoder_norm = reader.embed_tokens, reader.final_layer_norm
        self._encoder_layers = [_layer(block.layer, int8) for block in reader.block]
        self.decoder_layers = [_layer(block.layer, int8) for block in writer.block]
        crosses = [(block.layer[1].layer_norm, block.layer[1].EncDecAttention) for block in writer.block]
        self.crosses = [_Attention(norm, dense(own.q, int8=int8), dense(own.o, int8=int8)) for norm, own in crosses]
        self._memories = [dense(own.k, own.v, int8=int8) for _, own in crosses]
        scale = config.d_model**-0.5 if config.scale_decoder_outputs else 1.0
        self._head_weight, self._int8 = model.lm_head.weight * scale, int8
        self._head = product(self._head_weight, None, int8)
        # Biases by the distance between two tokens, which beyond `farthest` no longer changes them.
        far = self.farthest = config.relative_attention_max_distance
        ahead = reader.block[0].layer[0].SelfAttention.compute_bias(2 * far + 1, 2 * far + 1)
        self._source_biases = ahead[0, :, far].clone()  # (heads, from `farthest` behind to as far ahead)
        self.biases = writer.block[0].layer[0].SelfAttention.compute_bias(far + 1, far + 1)[0, :, far].flip(1).T

    def logits(self, states: torch.Tensor) -> torch.Tensor:
        logits = self._head(states)
        if self._int8:  # good enough to find the likely tokens, but not to rank them
            likely = logits.topk(_EXACT, sorted=False).indices
            logits.scatter_(1, likely, (self._head_weight[likely] @ states[:, :, None])[:, :, 0])
        return logits

    def start(self, sources: Sequence[list[int]], vocabularies: Vocabularies) -> Steps:
        ids, present = padded(sources, self._pad)
        states, mask, places = self._embed_source(ids).flatten(0, 1), present[:, None, None], torch.arange(ids.shape[1])
        distances = (places - places[:, None]).clamp_(-self.farthest, self.farthest) + self.farthest
        bias = torch.where(mask, self._source_biases[:, distances], -torch.inf)
        for own, feed_forward in self._encoder_layers:
            queries, keys, values = by_head(own.inputs(own.norm(states)), ids.shape, 3, self._heads)
            read = scaled_dot_product_attention(queries, keys, values, bias, scale=1.0)
            states = feed_forward(own.output(read.transpose(1, 2).reshape(len(states), -1)).add_(states))
        states = self._encoder_norm(states)
        memories = [by_head(own(states), ids.shape, 2, self._heads).contiguous() for own in self._memories]
        return _T5Steps(self, Stores(memories, mask, scale=1.0), len(sources))


def _layer(parts: Any, int8: bool) -> tuple[_Attention, _FeedForward]:
    own = parts[0].SelfAttention
    attention = _Attention(parts[0].layer_norm, dense(own.q, own.k, own.v, int8=int8), dense(own.o, int8=int8))
    return attention, _FeedForward(parts[-1], int8)


class _T5Steps:
    def __init__(self, engine: T5Engine, stores: Stores, count: int) -> None:
        self._engine, self._stores, rows = engine, stores, list(range(count))
        for token in engine.opening:
            self.advance(rows, [token] * count, rows)

    def likeliest(self, count: int) -> list[list[int]]:
        return list(self._next.topk(count).indices.tolist())

    def log_probabilities(self, rows: list[int], tokens: list[int]) -> list[float]:
        return list(self._next[rows, tokens].nan_to_num(-1e4, neginf=-1e4).tolist())

    def advance(self, rows: list[int], tokens: list[int], owners: list[int]) -> None:
        engine, stores = self._engine, self._stores
        stores.advance(rows, owners)
        biases = engine.biases[stores.distances().clamp_max_(engine.farthest)].transpose(1, 2)[:, :, None]
        states, mask = engine.embed(torch.tensor(tokens)), torch.where(stores.own_mask(), biases, -torch.inf)
        for number, ((own, feed_forward), cross) in enumerate(zip(engine.decoder_layers, engine.crosses, strict=True)):
            states = own.output(stores.attend_to_own(number, own.inputs(own.norm(states)), mask)).add_(states)
            states = cross.output(stores.attend_to_source(number, cross.inputs(cross.norm(states)))).add_(states)
            states = feed_forward(states)
        self._next = engine.logits(engine.norm(states)).log_softmax(-1, dtype=torch.float32)
