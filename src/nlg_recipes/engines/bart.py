"""An engine for BART on a CPU. Its output layer scores only the commonest tokens and the sentence's own."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import torch
from torch.nn.utils.rnn import pad_sequence

from nlg_recipes.checkpoint.subword_codec import SubwordCodec
from nlg_recipes.engines.interface import Steps, Vocabularies
from nlg_recipes.engines.kv_cache import KVCache, Prefix, Source
from nlg_recipes.engines.network import ACTIVATIONS, Function, Network
from nlg_recipes.engines.source_block import SourceBlock, source_blocks
from nlg_recipes.engines.sparse_attention import SparseAttention
from nlg_recipes.engines.vocabulary import common_tokens

_SIZES = [f"{side}_{size}" for side in ("encoder", "decoder") for size in ("layers", "attention_heads")]
_CONFIG = (*_SIZES, "activation_function", "decoder_start_token_id", "max_position_embeddings", "scale_embedding")
# A few of BART's wide units have weights a hundred times the usual, beside which the others would round to nothing.
_OUTLIERS = 16


class _Attention(NamedTuple):
    projection: Function  # to queries, and in self-attention to keys and values beside them
    output: Function
    norm: Function


class _Layer(NamedTuple):
    self_attention: _Attention
    up: Function
    activation: Function
    down: Function
    norm: Function

    def feed_forward(self, states: torch.Tensor) -> torch.Tensor:
        """(tokens, width) to the same shape, with the residual connection and the norm."""
        return self.norm(self.down(self.activation(self.up(states))).add_(states))


class BartEngine:
    """An `Engine`, made from what `convert` returns."""

    batch_tokens = 4500
    parallel = True
    resumes = True

    @staticmethod
    def supports(config: Any) -> bool:
        return config.activation_function in ACTIVATIONS

    @staticmethod
    def convert(model: Any, codec: SubwordCodec, int8: bool, function_words: Sequence[str]) -> Network:
        """The weights of a transformers model, as this engine reads them.

        Args:
            model: With or without an adapter, which is merged.
            codec: Its tokenizer.
            int8: Whether to quantize the large matrices.
            function_words: Words that the output layer scores for every sentence.
        """
        network = Network("bart", int8, {name: getattr(model.config, name) for name in _CONFIG})

        def put_norm(name: str, norm: Any) -> None:
            network.put(f"{name}.gain", norm.weight)
            network.put(f"{name}.shift", norm.bias)

        def put_attention(name: str, projections: list[Any], output: Any, norm: Any) -> None:
            network.put_dense(f"{name}.projection", *projections)
            network.put_dense(f"{name}.output", output)
            put_norm(name, norm)

        for side, stack in {"encoder": model.get_encoder(), "decoder": model.get_decoder()}.items():
            network.put_table(f"{side}.tokens", stack.embed_tokens.weight)
            network.put(f"{side}.positions", stack.embed_positions.weight[stack.embed_positions.offset :])
            put_norm(side, stack.layernorm_embedding)
            for number, layer in enumerate(stack.layers):
                name, attention = f"{side}.{number}", layer.self_attn
                projections = [attention.q_proj, attention.k_proj, attention.v_proj]
                put_attention(f"{name}.self", projections, attention.out_proj, layer.self_attn_layer_norm)
                network.put_dense(f"{name}.up", layer.fc1)
                network.put_dense(f"{name}.down", layer.fc2, outliers=_OUTLIERS)
                put_norm(name, layer.final_layer_norm)
                if cross := getattr(layer, "encoder_attn", None):
                    put_attention(f"{name}.cross", [cross.q_proj], cross.out_proj, layer.encoder_attn_layer_norm)
                    network.put_dense(f"{name}.key_value", cross.k_proj, cross.v_proj)
        network.put_table("head", model.lm_head.weight)
        network.put("head.bias", model.final_logits_bias[0])
        common = network.config["common"] = common_tokens(codec, len(model.lm_head.weight), function_words)
        # The mean row adds the same to every logit, so it is left out and takes up none of int8's range.
        rows = network.table("head")[common]
        network.put("common.mean", rows.mean(0))
        network.put_product("common", rows - rows.mean(0), model.final_logits_bias[0, common])
        return network

    def __init__(self, network: Network, codec: SubwordCodec) -> None:
        config = network.config
        self.name, self.codec = network.precision, codec
        self.window: int = config["max_position_embeddings"]
        self.opening = [config["decoder_start_token_id"], *codec.prefix]
        self._decoder_heads: int = config["decoder_attention_heads"]
        self._encoder_heads: int = config["encoder_attention_heads"]
        self._embed_source, self.embed_target = _embedding(network, "encoder"), _embedding(network, "decoder")
        self._encoder_layers = [_layer(network, f"encoder.{number}") for number in range(config["encoder_layers"])]
        names = [f"decoder.{number}" for number in range(config["decoder_layers"])]
        self.decoder_layers = [_layer(network, name) for name in names]
        self.cross_attentions = [_attention(network, f"{name}.cross") for name in names]
        self._key_value_projections = [network.product(f"{name}.key_value") for name in names]
        self.head, self.head_bias = network.table("head"), network.tensors["head.bias"]
        self.common = torch.tensor(config["common"])
        self.common_columns = {token: column for column, token in enumerate(config["common"])}
        self.common_head = network.product("common")
        self.common_mean = network.tensors["common.mean"]

    def start(self, tokens: int) -> Steps:
        heads, width = self._decoder_heads, self.head.shape[1]
        # The outputs under way take fewer slots than their sources, since they are half written.
        return _BartSteps(self, KVCache(len(self.decoder_layers), heads, (heads / width) ** 0.5, 2 * tokens, width))

    def key_values(self, block: SourceBlock) -> list[torch.Tensor]:
        """For each layer of the decoder, the keys and values (tokens, 2 * width) of the block's tokens."""
        states = self._encode(block)
        return [project(states) for project in self._key_value_projections]

    def _encode(self, block: SourceBlock) -> torch.Tensor:
        states = self._embed_source(block.ids, block.positions)  # (tokens, width)
        for layer in self._encoder_layers:
            attention = layer.self_attention
            context = block.self_attention(attention.projection(states), self._encoder_heads)
            states = layer.feed_forward(attention.norm(attention.output(context).add_(states)))
        return states


def _norm(network: Network, name: str) -> Function:
    gain, shift = network.tensors[f"{name}.gain"], network.tensors[f"{name}.shift"]
    return lambda states: torch.layer_norm(states, gain.shape, gain, shift)


def _attention(network: Network, name: str) -> _Attention:
    return _Attention(network.product(f"{name}.projection"), network.product(f"{name}.output"), _norm(network, name))


def _layer(network: Network, name: str) -> _Layer:
    up, down = network.product(f"{name}.up"), network.product(f"{name}.down")
    activation = ACTIVATIONS[network.config["activation_function"]]
    return _Layer(_attention(network, f"{name}.self"), up, activation, down, _norm(network, name))


def _embedding(network: Network, side: str) -> Callable[[torch.Tensor, torch.Tensor], torch.Tensor]:
    """A function from token ids (...) and their positions to the first layer's input (..., width)."""
    tokens, positions = network.table(f"{side}.tokens"), network.tensors[f"{side}.positions"]
    norm = _norm(network, side)
    scale = tokens.shape[1] ** 0.5 if network.config["scale_embedding"] else 1.0
    return lambda ids, places: norm(positions[places].add(tokens[ids], alpha=scale))


class _RareTokens(NamedTuple):
    """The tokens that a source's output may need beside the common ones."""

    ids: torch.Tensor
    columns: dict[int, int]


class _BartSteps:
    """`Steps` whose log-probabilities have a column for each common token, then for each rare one of a row's source."""

    def __init__(self, engine: BartEngine, cache: KVCache) -> None:
        self._engine, self._cache = engine, cache
        self._rare_by_source: WeakKeyDictionary[Source, _RareTokens] = WeakKeyDictionary()

    def encode(self, sources: Sequence[list[int]], vocabularies: Vocabularies) -> list[Prefix]:
        engine, prefixes = self._engine, []
        for block in source_blocks(sources):
            prefixes += self._cache.add_sources(engine.key_values(block), block.lengths)
        for prefix, vocabulary in zip(prefixes, vocabularies, strict=True):
            ids = sorted({token for token in vocabulary if token not in engine.common_columns})
            columns = {token: column for column, token in enumerate(ids, len(engine.common))}
            self._rare_by_source[prefix.source] = _RareTokens(torch.tensor(ids, dtype=torch.long), columns)
        return prefixes

    def read(self, prefixes: Sequence[Prefix], runs: Sequence[Sequence[int]]) -> list[Prefix]:
        engine, cache = self._engine, self._cache
        rows = cache.extend(prefixes, list(map(len, runs)))
        positions = torch.tensor([len(row.slots) - 1 for row in rows])
        states = engine.embed_target(torch.tensor(list(chain(*runs))), positions)  # (tokens, width)
        for number, (layer, cross) in enumerate(zip(engine.decoder_layers, engine.cross_attentions, strict=True)):
            attention = layer.self_attention
            context = cache.self_attention(number, attention.projection(states))
            states = attention.norm(attention.output(context).add_(states))
            context = cache.cross_attention(number, cross.projection(states))
            states = layer.feed_forward(cross.norm(cross.output(context).add_(states)))
        self._rare = [self._rare_by_source[row.source] for row in rows]
        self._next = torch.cat([engine.common_head(states), self._rare_logits(states)], 1).log_softmax(-1)
        return rows

    def likeliest(self, count: int) -> list[list[int]]:
        common, columns = self._engine.common, self._next.topk(count).indices
        rare_ids = pad_sequence([rare.ids for rare in self._rare], batch_first=True)
        return list(torch.cat([common.expand(len(columns), -1), rare_ids], 1).gather(1, columns).tolist())

    def log_probabilities(self, rows: list[int], tokens: list[int]) -> list[float]:
        common, pairs = self._engine.common_columns, zip(rows, tokens, strict=True)
        columns = [common[token] if token in common else self._rare[row].columns[token] for row, token in pairs]
        return list(self._next[rows, columns].nan_to_num(-1e4, neginf=-1e4).tolist())

    def _rare_logits(self, states: torch.Tensor) -> torch.Tensor:
        """(tokens, width) to (tokens, the most rare tokens of a source), padded with minus infinity."""
        engine, counts = self._engine, torch.tensor([len(rare.columns) for rare in self._rare])
        ids = torch.cat([rare.ids for rare in self._rare])
        scores = SparseAttention(ids, counts, len(engine.head), engine.head_bias[ids]).scores(states, engine.head)
        mask = torch.arange(int(counts.max())) < counts[:, None]
        # The common logits lack the mean row's share, so the rare ones must lose it too.
        return torch.full(mask.shape, -torch.inf).masked_scatter_(mask, scores) - (states @ engine.common_mean)[:, None]
