"""A model as our CPU engines take it: a few sizes, and named tensors with any adapter merged in."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import torch
from torch.nn import functional

from nlg_recipes.engines.int8 import Int8Matrix, is_worth_quantizing, quantize

Function = Callable[[torch.Tensor], torch.Tensor]


def _tanh_gelu(rows: torch.Tensor) -> torch.Tensor:
    """GELU's approximation by tanh, written with the sigmoid, which torch computes several times as fast."""
    return rows.square().mul_(0.0713548163).add_(1.5957691216).mul_(rows).sigmoid_().mul_(rows)


ACTIVATIONS: dict[str, Function] = {
    "gelu": functional.gelu,
    "gelu_new": _tanh_gelu,
    "gelu_pytorch_tanh": _tanh_gelu,
    "relu": functional.relu,
}


@dataclass
class Network:
    """A conversion stores tensors by the `put` methods, and an engine gets them back by `table` and `product`."""

    family: str  # as transformers' `model_type`
    int8: bool
    config: dict[str, Any]
    tensors: dict[str, torch.Tensor] = field(default_factory=dict)

    @property
    def precision(self) -> str:
        return "int8" if self.int8 else "fp32"

    def put(self, name: str, tensor: torch.Tensor) -> None:
        """Store a tensor in fp32."""
        self.tensors[name] = tensor.detach().float().contiguous()

    def put_table(self, name: str, weight: torch.Tensor) -> None:
        """Store embeddings (vocabulary, width). Tied ones are stored once."""
        tables = self.config.setdefault("tables", {})
        twins = (stored for stored in tables.values() if torch.equal(self.tensors[stored], weight.float()))
        tables[name] = next(twins, name)
        if tables[name] == name:
            self.put(name, weight)

    def table(self, name: str) -> torch.Tensor:
        return self.tensors[self.config["tables"][name]]

    def put_dense(self, name: str, *layers: Any, outliers: int = 0) -> None:
        """Store linear layers that take the same input as one matrix, with their outputs side by side.

        Args:
            name: What `product` is to be asked for.
            layers: `torch.nn.Linear` modules, or LoRA layers around them.
            outliers: How many input columns, those with the largest weights, stay in fp32. With any, the product
                overwrites those columns of its argument.
        """
        bias = None if layers[0].bias is None else torch.cat([layer.bias for layer in layers])
        weight = torch.cat([_weight(layer) for layer in layers])
        if outliers and self.int8 and is_worth_quantizing(weight):
            columns = self.tensors[f"{name}.outliers"] = weight.abs().amax(0).topk(outliers).indices
            self.put(f"{name}.exact", weight[:, columns].T)
            weight.index_fill_(1, columns, 0)
        self.put_product(name, weight, bias)

    def put_product(self, name: str, weight: torch.Tensor, bias: torch.Tensor | None = None) -> None:
        """Store `weight` (outputs, inputs), quantized where that pays, and `bias` (outputs,)."""
        if self.int8 and is_worth_quantizing(weight):
            self.tensors[f"{name}.steps"], self.tensors[f"{name}.scales"] = quantize(weight)
        else:
            self.put(f"{name}.weight", weight.clone())
        if bias is not None:
            self.put(f"{name}.bias", bias)

    def product(self, name: str) -> Function:
        """A stored linear layer, as a function from (rows, inputs) to (rows, outputs)."""
        bias = self.tensors.get(f"{name}.bias")
        if f"{name}.steps" not in self.tensors:
            return partial(functional.linear, weight=self.tensors[f"{name}.weight"], bias=bias)
        rounded = partial(Int8Matrix(self.tensors[f"{name}.steps"], self.tensors[f"{name}.scales"]), bias=bias)
        if f"{name}.outliers" not in self.tensors:
            return rounded
        columns, exact = self.tensors[f"{name}.outliers"], self.tensors[f"{name}.exact"]

        def mixed(rows: torch.Tensor) -> torch.Tensor:
            large = rows.index_select(1, columns)
            return rounded(rows.index_fill_(1, columns, 0)).addmm_(large, exact)

        return mixed


def by_head(rows: torch.Tensor, shape: tuple[int, int], parts: int, heads: int) -> torch.Tensor:
    """(sources * tokens, parts * width) to (parts, sources, heads, tokens, width / heads)."""
    return rows.view(*shape, parts, heads, -1).permute(2, 0, 3, 1, 4)


def _weight(layer: Any) -> torch.Tensor:
    """(outputs, inputs), with the update of any LoRA adapter added."""
    updates = (layer.get_delta_weight(name) for name in getattr(layer, "active_adapters", ()))
    return sum(updates, layer.weight.float())
