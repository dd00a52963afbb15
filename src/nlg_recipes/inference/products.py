"""A model's linear layers as plain products, for the engines that run it on a CPU."""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch.nn.functional import linear

from nlg_recipes.int8 import Int8Matrix, is_worth_quantizing

Function = Callable[[torch.Tensor], torch.Tensor]


def dense(*layers: Any, int8: bool) -> Function:
    """Linear layers of one input, as one product. The weights are copied as they are now, with any adapter's."""
    bias = None if layers[0].bias is None else torch.cat([layer.bias for layer in layers])
    return product(torch.cat([_weight(layer) for layer in layers]), bias, int8)


def product(weight: torch.Tensor, bias: torch.Tensor | None, int8: bool) -> Function:
    if int8 and is_worth_quantizing(weight):
        return partial(Int8Matrix(weight), bias=bias)
    return partial(linear, weight=weight, bias=bias)


def by_head(rows: torch.Tensor, shape: torch.Size, parts: int, heads: int) -> torch.Tensor:
    """(sources * tokens, parts * width) to (parts, sources, heads, tokens, width / heads)."""
    return rows.view(*shape, parts, heads, -1).permute(2, 0, 3, 1, 4)


def _weight(layer: Any) -> torch.Tensor:
    updates = (layer.get_delta_weight(name) for name in getattr(layer, "active_adapters", ()))
    return sum(updates, layer.weight).to(layer.weight.dtype)
