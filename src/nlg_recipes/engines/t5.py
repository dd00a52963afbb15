"""An engine for T5 on a CPU."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import torch

from nlg_recipes.checkpoint.subword_codec import SubwordCodec
from nlg_recipes.engines.interface import Steps, Vocabularies
from nlg_recipes.engines.kv_cache import KVCache, Prefix
from nlg_recipes.engines.network import ACTIVATIONS, Function, Network
from nlg_recipes.engines.next_tokens import NextTokens
from nlg_recipes.engines.source_block import SourceBlock, source_blocks

_CONFIG = (
    *("num_layers", "num_decoder_layers", "num_heads", "relative_attention_max_distance", "layer_norm_epsilon"),
    *("is_gated_act", "dense_act_fn", "scale_decoder_outputs", "decoder_start_token_id", "d_kv"),
)


class _Attention(NamedTuple):
    norm: Function
    projection: Function  # to queries, and in self-attention to keys and values beside them
    output: Function


class _FeedForward:
    def __init__(self, network: Network, name: str) -> None:
        self._gated, self._activation = network.config["is_gated_act"], ACTIVATIONS[network.config["dense_act_fn"]]
        self._up, self._down = network.product(f"{name}.up"), network.product(f"{name}.down")
        self._norm = _norm(network, name)

    def __call__(self, states: torch.Tensor) -> torch.Tensor:
        """(tokens, width) to the same shape, with the norm and the residual connection."""
        wide = self._up(self._norm(states))
        gate, values = wide.chunk(2, -1) if self._gated else (wide, None)
        wide = self._activation(gate)
        return self._down(wide if values is None else wide.mul_(values)).add_(states)


class T5Engine:
    """An `Engine`, made from what `convert` returns."""

    batch_tokens = 1300
    window = 1024
    parallel = True
    resumes = True

    @staticmethod
    def supports(config: Any) -> bool:
        return config.dense_act_fn in ACTIVATIONS

    @staticmethod
    def convert(model: Any, codec: SubwordCodec, int8: bool, function_words: Sequence[str]) -> Network:
        """The weights of a transformers model, as this engine reads them.

        Args:
            model: With or without an adapter, which is merged.
            codec: Its tokenizer.
            int8: Whether to quantize the large matrices.
            function_words: Not needed, as T5's output layer scores every token.
        """
        config, encoder, decoder = model.config, model.get_encoder(), model.get_decoder()
        network = Network("t5", int8, {name: getattr(config, name) for name in _CONFIG})

        def put_attention(name: str, norm: Any, projections: list[Any], output: Any) -> None:
            network.put(f"{name}.gain", norm.weight)
            network.put_dense(f"{name}.projection", *projections)
            network.put_dense(f"{name}.output", output)

        for side, stack in {"encoder": encoder, "decoder": decoder}.items():
            network.put_table(f"{side}.tokens", stack.embed_tokens.weight)
            network.put(f"{side}.gain", stack.final_layer_norm.weight)
            for number, block in enumerate(stack.block):
                name, (first, *middle, last) = f"{side}.{number}", block.layer
                attention, wide = first.SelfAttention, last.DenseReluDense
                put_attention(f"{name}.self", first.layer_norm, [attention.q, attention.k, attention.v], attention.o)
                for cross in middle:
                    attention = cross.EncDecAttention
                    put_attention(f"{name}.cross", cross.layer_norm, [attention.q], attention.o)
                    network.put_dense(f"{name}.key_value", attention.k, attention.v)
                network.put(f"{name}.gain", last.layer_norm.weight)
                network.put_dense(f"{name}.up", *([wide.wi_0, wide.wi_1] if config.is_gated_act else [wide.wi]))
                network.put_dense(f"{name}.down", wide.wo)
        network.put_table("head", model.lm_head.weight)
        if int8:
            network.put_product("int8_head", model.lm_head.weight)
        # Biases by the distance between two tokens, which beyond `far` no longer changes them.
        far = config.relative_attention_max_distance
        ahead = encoder.block[0].layer[0].SelfAttention.compute_bias(2 * far + 1, 2 * far + 1)
        behind = decoder.block[0].layer[0].SelfAttention.compute_bias(far + 1, far + 1)
        network.put("encoder.biases", ahead[0, :, far])  # (heads, from `far` behind to as far ahead)
        network.put("decoder.biases", behind[0, :, far].flip(1).T)  # (distance from 0 to `far`, heads)
        return network

    def __init__(self, network: Network, codec: SubwordCodec) -> None:
        config = network.config
        self.name, self.codec = network.precision, codec
        self.opening = [config["decoder_start_token_id"], *codec.prefix]
        self._heads: int = config["num_heads"]
        self._source_table, self.table = network.table("encoder.tokens"), network.table("decoder.tokens")
        self._encoder_norm, self._norm = _norm(network, "encoder"), _norm(network, "decoder")
        self._encoder_layers = [_layer(network, f"encoder.{number}") for number in range(config["num_layers"])]
        names = [f"decoder.{number}" for number in range(config["num_decoder_layers"])]
        self.decoder_layers = [_layer(network, name) for name in names]
        self.cross_attentions = [_attention(network, f"{name}.cross") for name in names]
        self._key_value_projections = [network.product(f"{name}.key_value") for name in names]
        self._head, self._int8_head = network.table("head"), network.product("int8_head") if network.int8 else None
        self._scale = self._head.shape[1] ** -0.5 if config["scale_decoder_outputs"] else 1.0
        self._farthest: int = config["relative_attention_max_distance"]
        self._source_biases, self._target_biases = network.tensors["encoder.biases"], network.tensors["decoder.biases"]
        self._key_width: int = self._heads * config["d_kv"]

    def output(self, states: torch.Tensor) -> NextTokens:
        """The next tokens, given the last layer's states (hypotheses, width)."""
        return NextTokens(self._norm(states).mul_(self._scale), self._head, self._int8_head)

    def start(self, tokens: int) -> Steps:
        layers = len(self.decoder_layers)
        return _T5Steps(self, KVCache(layers, self._heads, 1.0, 3 * tokens, self._key_width, self._target_biases))

    def key_values(self, block: SourceBlock) -> list[torch.Tensor]:
        """For each layer of the decoder, the keys and values (tokens, 2 * width) of the block's tokens."""
        states = self._encode(block)
        return [project(states) for project in self._key_value_projections]

    def _encode(self, block: SourceBlock) -> torch.Tensor:
        places = torch.arange(max(block.lengths))
        distances = (places - places[:, None]).clamp_(-self._farthest, self._farthest) + self._farthest
        bias = self._source_biases[None, :, distances]  # (1, heads, longest, longest)
        states = self._source_table[block.ids]  # (tokens, width)
        for attention, feed_forward in self._encoder_layers:
            context = block.self_attention(attention.projection(attention.norm(states)), self._heads, 1.0, bias)
            states = feed_forward(attention.output(context).add_(states))
        return self._encoder_norm(states)


def _norm(network: Network, name: str) -> Function:
    gain, epsilon = network.tensors[f"{name}.gain"], network.config["layer_norm_epsilon"]
    return lambda states: torch.rms_norm(states, gain.shape, gain, epsilon)


def _attention(network: Network, name: str) -> _Attention:
    return _Attention(_norm(network, name), network.product(f"{name}.projection"), network.product(f"{name}.output"))


def _layer(network: Network, name: str) -> tuple[_Attention, _FeedForward]:
    return _attention(network, f"{name}.self"), _FeedForward(network, name)


class _T5Steps:
    def __init__(self, engine: T5Engine, cache: KVCache) -> None:
        self._engine, self._cache = engine, cache

    def encode(self, sources: Sequence[list[int]], vocabularies: Vocabularies) -> list[Prefix]:
        prefixes = []
        for block in source_blocks(sources):
            prefixes += self._cache.add_sources(self._engine.key_values(block), block.lengths)
        return prefixes

    def likeliest(self, count: int) -> list[list[int]]:
        return self._next.likeliest(count)

    def log_probabilities(self, rows: list[int], tokens: list[int]) -> list[float]:
        return self._next.log_probabilities(rows, tokens)

    def read(self, prefixes: Sequence[Prefix], runs: Sequence[Sequence[int]]) -> list[Prefix]:
        engine, cache = self._engine, self._cache
        rows = cache.extend(prefixes, list(map(len, runs)))
        states = engine.table[list(chain(*runs))]  # (tokens, width)
        layers = zip(engine.decoder_layers, engine.cross_attentions, strict=True)
        for number, ((attention, feed_forward), cross) in enumerate(layers):
            context = cache.self_attention(number, attention.projection(attention.norm(states)))
            states = attention.output(context).add_(states)
            context = cache.cross_attention(number, cross.projection(cross.norm(states)))
            states = feed_forward(cross.output(context).add_(states))
        self._next = engine.output(states)
        return rows
