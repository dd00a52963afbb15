"""An engine for BART on a CPU. Its output layer scores only the commonest tokens and the sentence's own."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import torch
from torch.nn.functional import scaled_dot_product_attention

from nlg_recipes.hub.encoding import Encoder
from nlg_recipes.inference.products import Function, by_head, dense, product
from nlg_recipes.inference.steps import Steps, Vocabularies, padded
from nlg_recipes.inference.stores import Stores
from nlg_recipes.inference.vocabulary import common_tokens


class _Attention(NamedTuple):
    inputs: Function  # queries, and for self-attention keys and values
    output: Function
    norm: Function


class _Layer(NamedTuple):
    own: _Attention
    widen: Function
    activation: Function
    narrow: Function
    norm: Function

    def feed_forward(self, states: torch.Tensor) -> torch.Tensor:
        return self.norm(self.narrow(self.activation(self.widen(states))).add_(states))


class BartEngine:
    batch_tokens = 4000

    @torch.no_grad()
    def __init__(self, model: Any, encoder: Encoder, int8: bool) -> None:
        self.window: int = model.config.max_position_embeddings
        self.opening = [model.config.decoder_start_token_id, *encoder.prefix]
        self.decoder_heads: int = model.config.decoder_attention_heads
        self._encoder_heads, self._pad = model.config.encoder_attention_heads, encoder.pad
        self._dense = partial(dense, int8=int8)
        reader, writer = model.get_encoder(), model.get_decoder()
        self._embed_source, self.embed_target = _embedding(reader), _embedding(writer)
        self._encoder_layers = [self._layer(layer) for layer in reader.layers]
        self.decoder_layers = [self._layer(layer) for layer in writer.layers]
        crosses = [(layer.encoder_attn, layer.encoder_attn_layer_norm) for layer in writer.layers]
        self.crosses = [_Attention(self._dense(own.q_proj), self._dense(own.out_proj), norm) for own, norm in crosses]
        self._memories = [self._dense(own.k_proj, own.v_proj) for own, _ in crosses]
        self.head, self.head_bias = model.lm_head.weight.detach(), model.final_logits_bias[0]
        self.common = torch.tensor(common_tokens(encoder, len(self.head)))
        self.common_columns = {token: column for column, token in enumerate(self.common.tolist())}
        self.common_head = product(self.head[self.common], self.head_bias[self.common], int8=False)

    def start(self, sources: Sequence[list[int]], vocabularies: Vocabularies) -> Steps:
        ids, present = padded(sources, self._pad)
        states, mask = self._embed_source(ids, torch.arange(ids.shape[1])).flatten(0, 1), present[:, None, None]
        for layer in self._encoder_layers:
            queries, keys, values = by_head(layer.own.inputs(states), ids.shape, 3, self._encoder_heads)
            read = scaled_dot_product_attention(queries, keys, values, mask).transpose(1, 2).reshape(states.shape)
            states = layer.feed_forward(layer.own.norm(layer.own.output(read).add_(states)))
        memories = [by_head(own(states), ids.shape, 2, self.decoder_heads).contiguous() for own in self._memories]
        return _BartSteps(self, Stores(memories, mask), vocabularies)

    def _layer(self, layer: Any) -> _Layer:
        own = layer.self_attn
        inputs = self._dense(own.q_proj, own.k_proj, own.v_proj)
        attention = _Attention(inputs, self._dense(own.out_proj), layer.self_attn_layer_norm)
        widen, narrow = self._dense(layer.fc1), self._dense(layer.fc2)
        return _Layer(attention, widen, layer.activation_fn, narrow, layer.final_layer_norm)


def _embedding(stack: Any) -> Callable[[torch.Tensor, torch.Tensor | int], torch.Tensor]:
    tokens, norm = stack.embed_tokens, stack.layernorm_embedding
    positions = stack.embed_positions.weight.detach()[stack.embed_positions.offset :]
    return lambda ids, places: norm(tokens(ids) + positions[places])


class _BartSteps:
    def __init__(self, engine: BartEngine, stores: Stores, vocabularies: Vocabularies) -> None:
        self._engine, self._stores = engine, stores
        rare = [sorted({*own} - engine.common_columns.keys()) for own in vocabularies]
        self._columns = [{token: column for column, token in enumerate(own, len(engine.common))} for own in rare]
        self._rare, present = padded(rare, 0)
        self._rare_head = engine.head[self._rare]
        self._rare_bias = engine.head_bias[self._rare].masked_fill(~present, -torch.inf)
        rows = list(range(len(rare)))
        for token in engine.opening:
            self.advance(rows, [token] * len(rows), rows)

    def likeliest(self, count: int) -> list[list[int]]:
        tokens = torch.cat([self._engine.common.expand(len(self._next), -1), self._rare[self._stores.places]], 1)
        return list(tokens.gather(1, self._next.topk(count).indices).tolist())

    def log_probabilities(self, rows: list[int], tokens: list[int]) -> list[float]:
        common, pairs = self._engine.common_columns, zip(rows, tokens, strict=True)
        columns = [common[t] if t in common else self._columns[self._owners[row]][t] for row, t in pairs]
        return list(self._next[rows, columns].nan_to_num(-1e4, neginf=-1e4).tolist())

    def advance(self, rows: list[int], tokens: list[int], owners: list[int]) -> None:
        engine, stores, self._owners = self._engine, self._stores, owners
        if (kept := stores.advance(rows, owners)) is not None:
            self._rare, self._rare_head = self._rare[kept], self._rare_head[kept]
            self._rare_bias = self._rare_bias[kept]
        states, mask = engine.embed_target(torch.tensor(tokens), stores.position), stores.own_mask()
        for number, (layer, cross) in enumerate(zip(engine.decoder_layers, engine.crosses, strict=True)):
            read = stores.attend_to_own(number, layer.own.inputs(states), mask)
            states = layer.own.norm(layer.own.output(read).add_(states))
            read = stores.attend_to_source(number, cross.inputs(states))
            states = layer.feed_forward(cross.norm(cross.output(read).add_(states)))
        rare = (stores.spread(states) @ self._rare_head.mT)[stores.places, stores.seats]
        logits = torch.cat([engine.common_head(states), rare + self._rare_bias[stores.places]], 1)
        self._next = logits.float().log_softmax(-1)
