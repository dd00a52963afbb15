"""An engine for BART on a CPU.

The hypotheses of a sentence share one store of keys and values, where a mask says which belong to
whom, so nothing is copied when the beam changes. The output layer scores only the commonest tokens
and the sentence's own.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import torch
from torch.nn.functional import linear, scaled_dot_product_attention

from nlg_recipes.hub.encoding import Encoder
from nlg_recipes.inference.steps import Steps, Vocabularies, padded
from nlg_recipes.inference.vocabulary import common_tokens
from nlg_recipes.int8 import Int8Matrix, is_worth_quantizing

_Function = Callable[[torch.Tensor], torch.Tensor]


class _Attention(NamedTuple):
    inputs: _Function  # queries, and for self-attention keys and values
    output: _Function
    norm: _Function


class _Layer(NamedTuple):
    own: _Attention
    widen: _Function
    activation: _Function
    narrow: _Function
    norm: _Function

    def feed_forward(self, states: torch.Tensor) -> torch.Tensor:
        return self.norm(self.narrow(self.activation(self.widen(states))).add_(states))


class BartEngine:
    batch_tokens = 4000

    @torch.no_grad()
    def __init__(self, model: Any, encoder: Encoder, int8: bool) -> None:
        """The weights are copied as they are now, with those of any adapter."""
        self.window: int = model.config.max_position_embeddings
        self.opening = [model.config.decoder_start_token_id, *encoder.prefix]
        self.decoder_heads: int = model.config.decoder_attention_heads
        self._encoder_heads, self._pad, self._int8 = model.config.encoder_attention_heads, encoder.pad, int8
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
        self.common_head = _product(self.head[self.common], self.head_bias[self.common], int8=False)

    def start(self, sources: Sequence[list[int]], vocabularies: Vocabularies) -> Steps:
        ids, present = padded(sources, self._pad)
        states, mask = self._embed_source(ids, torch.arange(ids.shape[1])).flatten(0, 1), present[:, None, None]
        for layer in self._encoder_layers:
            queries, keys, values = _by_head(layer.own.inputs(states), ids.shape, 3, self._encoder_heads)
            read = scaled_dot_product_attention(queries, keys, values, mask).transpose(1, 2).reshape(states.shape)
            states = layer.feed_forward(layer.own.norm(layer.own.output(read).add_(states)))
        memories = [_by_head(own(states), ids.shape, 2, self.decoder_heads).contiguous() for own in self._memories]
        return _BartSteps(self, memories, mask, vocabularies)

    def _layer(self, layer: Any) -> _Layer:
        own = layer.self_attn
        inputs = self._dense(own.q_proj, own.k_proj, own.v_proj)
        attention = _Attention(inputs, self._dense(own.out_proj), layer.self_attn_layer_norm)
        widen, narrow = self._dense(layer.fc1), self._dense(layer.fc2)
        return _Layer(attention, widen, layer.activation_fn, narrow, layer.final_layer_norm)

    def _dense(self, *layers: Any) -> _Function:
        """Linear layers of one input, as one product."""
        weight, bias = torch.cat([_weight(layer) for layer in layers]), torch.cat([layer.bias for layer in layers])
        return _product(weight, bias, self._int8)


def _weight(layer: Any) -> torch.Tensor:
    updates = (layer.get_delta_weight(name) for name in getattr(layer, "active_adapters", ()))
    return sum(updates, layer.weight).to(layer.weight.dtype)


def _product(weight: torch.Tensor, bias: torch.Tensor, int8: bool) -> _Function:
    if int8 and is_worth_quantizing(weight):
        return partial(Int8Matrix(weight), bias=bias)
    return partial(linear, weight=weight, bias=bias)


def _embedding(stack: Any) -> Callable[[torch.Tensor, torch.Tensor | int], torch.Tensor]:
    tokens, norm = stack.embed_tokens, stack.layernorm_embedding
    positions = stack.embed_positions.weight.detach()[stack.embed_positions.offset :]
    return lambda ids, places: norm(tokens(ids) + positions[places])


def _by_head(rows: torch.Tensor, shape: torch.Size, parts: int, heads: int) -> torch.Tensor:
    """(sentences * tokens, parts * width) to (parts, sentences, heads, tokens, width / heads)."""
    return rows.view(*shape, parts, heads, -1).permute(2, 0, 3, 1, 4)


class _BartSteps:
    def __init__(
        self, engine: BartEngine, memories: list[torch.Tensor], mask: torch.Tensor, vocabularies: Vocabularies
    ) -> None:
        count = len(mask)
        self._engine, self._memories, self._source_mask = engine, memories, mask
        self._held = list(range(count))  # the sentences that the stores have a place for
        self._stores = [memory[:, :, :, :0] for memory in memories]  # (2, sentences, heads, slots, width / heads)
        self._filled = torch.zeros(count, dtype=torch.long)
        self._ancestry = torch.zeros(count, 0, dtype=torch.bool)  # the slots of each row's own tokens
        self._position = 0

        rare = [sorted({*own} - engine.common_columns.keys()) for own in vocabularies]
        self._columns = [{token: column for column, token in enumerate(own, len(engine.common))} for own in rare]
        self._rare, present = padded(rare, 0)
        self._rare_head = engine.head[self._rare]
        self._rare_bias = engine.head_bias[self._rare].masked_fill(~present, -torch.inf)
        for token in engine.opening:
            self.advance(self._held, [token] * count, self._held)

    def likeliest(self, count: int) -> list[list[int]]:
        tokens = torch.cat([self._engine.common.expand(len(self._next), -1), self._rare[self._places]], 1)
        return list(tokens.gather(1, self._next.topk(count).indices).tolist())

    def log_probabilities(self, rows: list[int], tokens: list[int]) -> list[float]:
        common, pairs = self._engine.common_columns, zip(rows, tokens, strict=True)
        columns = [common[t] if t in common else self._columns[self._owners[row]][t] for row, t in pairs]
        return list(self._next[rows, columns].nan_to_num(-1e4, neginf=-1e4).tolist())

    def advance(self, rows: list[int], tokens: list[int], owners: list[int]) -> None:
        engine = self._engine
        slots, used = self._seat(rows, owners)
        own_mask = self._spread(self._ancestry[:, :used])[:, None]
        own_mask[..., 0] = True  # an empty seat must attend to something
        states = engine.embed_target(torch.tensor(tokens), self._position)
        self._position += 1
        for layer, cross, store, memory in zip(
            engine.decoder_layers, engine.crosses, self._stores, self._memories, strict=True
        ):
            inputs = layer.own.inputs(states).view(len(rows), 3, engine.decoder_heads, -1)
            store[:, self._places, :, slots] = inputs[:, 1:]
            read = self._attend(inputs[:, 0], store[:, :, :, :used], own_mask)
            states = layer.own.norm(layer.own.output(read).add_(states))
            queries = cross.inputs(states).view(len(rows), engine.decoder_heads, -1)
            read = self._attend(queries, memory, self._source_mask)
            states = layer.feed_forward(cross.norm(cross.output(read).add_(states)))
        rare = (self._spread(states) @ self._rare_head.mT)[self._places, self._seats] + self._rare_bias[self._places]
        self._next = torch.cat([engine.common_head(states), rare], 1).float().log_softmax(-1)

    def _seat(self, rows: list[int], owners: list[int]) -> tuple[torch.Tensor, int]:
        """Give each row its sentence's place, a seat there and a new slot. Returns those, and how many are used."""
        live = list(dict.fromkeys(owners))
        if 4 * len(live) <= 3 * len(self._held):
            self._drop_all_but(live)
        self._owners = owners
        self._places = torch.searchsorted(torch.tensor(self._held), torch.tensor(owners))
        self._seats = torch.arange(len(rows)) - torch.searchsorted(self._places, self._places)
        self._width = int(self._seats.max()) + 1
        slots = self._filled[self._places] + self._seats
        self._filled += torch.bincount(self._places, minlength=len(self._held))
        used, self._ancestry = int(slots.max()) + 1, self._ancestry[rows]
        if (lacking := used - self._ancestry.shape[1]) > 0:
            more = max(lacking, used // 2, 16)
            self._stores = [torch.nn.functional.pad(store, (0, 0, 0, more)) for store in self._stores]
            self._ancestry = torch.nn.functional.pad(self._ancestry, (0, more))
        self._ancestry[torch.arange(len(rows)), slots] = True
        return slots, used

    def _drop_all_but(self, live: list[int]) -> None:
        kept = torch.searchsorted(torch.tensor(self._held), torch.tensor(live))
        self._held, self._filled, self._source_mask = live, self._filled[kept], self._source_mask[kept]
        self._rare, self._rare_head, self._rare_bias = self._rare[kept], self._rare_head[kept], self._rare_bias[kept]
        self._stores = [store.index_select(1, kept) for store in self._stores]
        self._memories = [memory.index_select(1, kept) for memory in self._memories]

    def _spread(self, rows: torch.Tensor) -> torch.Tensor:
        """(rows, ...) to (sentences, seats, ...), with zeros in the empty seats."""
        seated = rows.new_zeros(len(self._held), self._width, *rows.shape[1:])
        seated[self._places, self._seats] = rows
        return seated

    def _attend(self, queries: torch.Tensor, store: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        read = scaled_dot_product_attention(self._spread(queries).transpose(1, 2), store[0], store[1], mask)
        return read[self._places, :, self._seats].flatten(1)
