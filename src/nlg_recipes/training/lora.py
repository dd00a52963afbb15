"""LoRA adapters, with a forward pass that suits a CPU."""

from collections.abc import Callable
from functools import partial
from types import MethodType
from typing import Any, NamedTuple

import torch
from peft import LoraConfig, get_peft_model
from peft.tuners.lora import Linear

from nlg_recipes.engines.int8 import Int8Matrix, Int8MatrixForBf16, is_worth_quantizing, quantize

_ROUND_ROWS = 24


def add_adapter(model: Any, rank: int, alpha: float, peft_task: str | None = "SEQ_2_SEQ_LM") -> Any:
    whole = list(getattr(model, "trained_whole", ())) or None
    config = LoraConfig(
        task_type=peft_task, r=rank, lora_alpha=alpha, target_modules="all-linear", modules_to_save=whole
    )
    return get_peft_model(model, config)


def fuse_adapter(model: Any, int8: bool = False) -> None:
    """Compute each adapted layer in the base weights' precision, or in int8, and add the update in place.

    PEFT casts every activation to the adapter's fp32 and back, and makes three more passes over the
    output. The adapter's own weights and its optimizer stay in fp32 here too.
    """
    for module in model.modules():
        if type(module) is Linear:
            module.frozen = _frozen(module.base_layer, int8)
            module.forward = MethodType(_forward, module)


class _Frozen(NamedTuple):
    forward: Callable[[torch.Tensor], torch.Tensor]  # x Wᵀ + b
    backward: Callable[[torch.Tensor], torch.Tensor]  # g W


def _frozen(base: Any, int8: bool) -> _Frozen:
    if not int8 or not is_worth_quantizing(base.weight):
        return _Frozen(base.forward, lambda gradient: gradient @ base.weight)
    forward, backward = (
        Int8MatrixForBf16(weight) if weight.dtype == torch.bfloat16 else Int8Matrix(*quantize(weight))
        for weight in (base.weight, base.weight.T)
    )
    return _Frozen(partial(forward, bias=base.bias), backward)


def _forward(layer: Any, inputs: torch.Tensor) -> torch.Tensor:
    name = layer.active_adapters[0]
    down, up = layer.lora_A[name].weight, layer.lora_B[name].weight
    rows = inputs.reshape(-1, inputs.shape[-1]).to(layer.base_layer.weight.dtype)
    return _Adapted.apply(rows, layer.frozen, down, up, layer.scaling[name]).view(*inputs.shape[:-1], -1)


class _Adapted(torch.autograd.Function):
    """x Wᵀ + b + s (x Aᵀ) Bᵀ, with W and b frozen."""

    @staticmethod
    def forward(ctx: Any, rows: Any, frozen: _Frozen, down: Any, up: Any, scale: float) -> Any:
        down, up = (down * scale).to(rows.dtype), up.to(rows.dtype)
        count, rows = len(rows), _padded(rows)
        low = rows @ down.T
        ctx.save_for_backward(rows, down, up, low)
        ctx.frozen, ctx.scale = frozen, scale
        return frozen.forward(rows).addmm_(low, up.T)[:count]

    @staticmethod
    def backward(ctx: Any, gradient: Any) -> tuple[Any, ...]:
        rows, down, up, low = ctx.saved_tensors
        count, gradient = len(gradient), _padded(gradient)
        of_low = gradient @ up
        of_rows = ctx.frozen.backward(gradient).addmm_(of_low, down)[:count] if ctx.needs_input_grad[0] else None
        of_down, of_up = (of_low.T @ rows).float().mul_(ctx.scale), (low.T @ gradient).T.float()
        return of_rows, None, of_down, of_up, None


def _padded(rows: torch.Tensor) -> torch.Tensor:
    """Zero rows up to a round number. A CPU compiles its bf16 kernels anew for each shape, at a quarter of a step."""
    extra = -len(rows) % _ROUND_ROWS if rows.is_cpu and rows.dtype == torch.bfloat16 else 0
    return torch.cat([rows, rows.new_zeros(extra, rows.shape[1])]) if extra else rows
