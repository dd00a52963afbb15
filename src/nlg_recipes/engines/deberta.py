"""An engine for the checker's DeBERTa on a CPU. It gives the logits of `CheckerModel`, without transformers."""

from functools import partial
from typing import Any

import torch
from torch.nn.functional import layer_norm, scaled_dot_product_attention

from nlg_recipes.checkpoint.checker_codec import layout
from nlg_recipes.engines.network import ACTIVATIONS, Function, Network, by_head

_CONFIG = (
    *("num_hidden_layers", "num_attention_heads", "position_buckets"),
    *("layer_norm_eps", "hidden_act", "pooler_hidden_act"),
)


class DebertaEngine:
    @staticmethod
    @torch.no_grad()
    def convert(model: Any, int8: bool) -> Network:
        """`model` is a `CheckerModel` with any adapter merged in."""
        embeddings, encoder = model.deberta.embeddings, model.deberta.encoder
        sizes = {name: getattr(model.config, name) for name in _CONFIG}
        network = Network("deberta", int8, {**sizes, "farthest": model.farthest})

        def put_whole(name: str, module: Any, rows: Any = slice(None)) -> None:
            network.put(f"{name}.weight", module.weight[rows])
            network.put(f"{name}.bias", module.bias[rows])

        network.put("tokens", embeddings.word_embeddings.weight)
        network.put("matches", model.match_embeddings.weight)
        put_whole("norm", embeddings.LayerNorm)
        distances = encoder.get_rel_embedding()
        for number, layer in enumerate(encoder.layer):
            attention = layer.attention.self
            network.put_dense(f"{number}.inputs", attention.query_proj, attention.key_proj, attention.value_proj)
            # The distances' queries and keys owe nothing to the input: (2, heads, distances, width / heads).
            projected = torch.cat([attention.query_proj(distances), attention.key_proj(distances)], 1)
            network.put(
                f"{number}.distances", by_head(projected, (1, len(distances)), 2, sizes["num_attention_heads"])[:, 0]
            )
            network.put_dense(f"{number}.output", layer.attention.output.dense)
            put_whole(f"{number}.attention_norm", layer.attention.output.LayerNorm)
            network.put_dense(f"{number}.widen", layer.intermediate.dense)
            network.put_dense(f"{number}.narrow", layer.output.dense)
            put_whole(f"{number}.norm", layer.output.LayerNorm)
        put_whole("pooler", model.pooler.dense)
        put_whole("verdicts", model.classifier, model.verdict_order)
        put_whole("support", model.support_head)
        return network

    def __init__(self, network: Network) -> None:
        self._config, self._norm = network.config, _norm(network, "norm")
        self._tokens, self._matches = network.tensors["tokens"], network.tensors["matches"]
        self._layers = [_Layer(network, number) for number in range(network.config["num_hidden_layers"])]
        self._pooler, self._verdicts, self._support = map(network.product, ("pooler", "verdicts", "support"))

    def __call__(
        self, input_ids: torch.Tensor, match_ids: torch.Tensor, segment_ids: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        config = self._config
        visible, distances, reach, openings = layout(segment_ids, config["position_buckets"], config["farthest"])
        hidden = torch.where(visible, 0.0, -torch.inf)
        columns = (distances + reach).expand(-1, config["num_attention_heads"], -1, -1)
        states = self._norm(self._tokens[input_ids] + self._matches[match_ids]).flatten(0, 1)
        for layer in self._layers:
            states = layer(states, hidden, columns, reach)
        pooled = ACTIVATIONS[config["pooler_hidden_act"]](self._pooler(states[openings.flatten()]))
        return self._verdicts(pooled), self._support(states).view_as(input_ids)


class _Layer:
    def __init__(self, network: Network, number: int) -> None:
        products = (network.product(f"{number}.{name}") for name in ("inputs", "output", "widen", "narrow"))
        self._inputs, self._output, self._widen, self._narrow = products
        self._attention_norm, self._norm = _norm(network, f"{number}.attention_norm"), _norm(network, f"{number}.norm")
        self._distances = network.tensors[f"{number}.distances"]
        self._activation = ACTIVATIONS[network.config["hidden_act"]]

    def __call__(self, states: torch.Tensor, hidden: torch.Tensor, columns: torch.Tensor, reach: int) -> torch.Tensor:
        """One block of disentangled attention and feed-forward.

        Args:
            states: Of shape (examples * tokens, width).
            hidden: Of shape (examples, 1, queries, keys): minus infinity where a key is out of sight, and else 0.
            columns: Of shape (examples, heads, queries, keys): each pair's distance, plus `reach`.
            reach: More than any distance.
        """
        examples, heads, tokens, _ = columns.shape
        queries, keys, values = by_head(self._inputs(states), (examples, tokens), 3, heads)
        middle, scale = self._distances.shape[2] // 2, (3 * queries.shape[-1]) ** -0.5
        distance_queries, distance_keys = self._distances[:, :, middle - reach : middle + reach].mT
        bias = (queries @ distance_keys).gather(3, columns).add_((keys @ distance_queries).gather(3, columns.mT).mT)
        read = scaled_dot_product_attention(queries, keys, values, bias.mul_(scale).add_(hidden), scale=scale)
        states = self._attention_norm(self._output(read.transpose(1, 2).reshape(len(states), -1)).add_(states))
        return self._norm(self._narrow(self._activation(self._widen(states))).add_(states))


def _norm(network: Network, name: str) -> Function:
    weight, bias = network.tensors[f"{name}.weight"], network.tensors[f"{name}.bias"]
    return partial(
        layer_norm, normalized_shape=weight.shape, weight=weight, bias=bias, eps=network.config["layer_norm_eps"]
    )
