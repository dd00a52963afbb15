"""LoRA adapters, with a forward pass that suits a CPU."""

from types import MethodType
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from peft.tuners.lora import Linear

_ROUND_ROWS = 24


def add_adapter(model: Any, rank: int, alpha: float) -> Any:
    config = LoraConfig(task_type="SEQ_2_SEQ_LM", r=rank, lora_alpha=alpha, target_modules="all-linear")
    return get_peft_model(model, config)


def fuse_adapter(model: Any) -> None:
    """Compute each adapted layer in the base weights' precision, and add the update in place.

    PEFT casts every activation to the adapter's fp32 and back, and makes three more passes over the
    output. The adapter's own weights and its optimizer stay in fp32 here too.
    """
    for module in model.modules():
        if type(module) is Linear:
            module.forward = MethodType(_forward, module)


def _forward(layer: Any, inputs: torch.Tensor) -> torch.Tensor:
    base, name = layer.base_layer, layer.active_adapters[0]
    down, up = layer.lora_A[name].weight, layer.lora_B[name].weight
    rows = inputs.reshape(-1, inputs.shape[-1]).to(base.weight.dtype)
    outputs = _Adapted.apply(rows, base.weight, base.bias, down, up, layer.scaling[name])
    return outputs.view(*inputs.shape[:-1], -1)


class _Adapted(torch.autograd.Function):
    """x Wᵀ + b + s (x Aᵀ) Bᵀ, with W and b frozen."""

    @staticmethod
    def forward(ctx: Any, rows: Any, weight: Any, bias: Any, down: Any, up: Any, scale: float) -> Any:
        down, up = (down * scale).to(rows.dtype), up.to(rows.dtype)
        count, rows = len(rows), _padded(rows)
        low = rows @ down.T
        ctx.save_for_backward(rows, weight, down, up, low)
        ctx.scale = scale
        return torch.nn.functional.linear(rows, weight, bias).addmm_(low, up.T)[:count]

    @staticmethod
    def backward(ctx: Any, gradient: Any) -> tuple[Any, ...]:
        rows, weight, down, up, low = ctx.saved_tensors
        count, gradient = len(gradient), _padded(gradient)
        of_low = gradient @ up
        of_rows = (gradient @ weight).addmm_(of_low, down)[:count] if ctx.needs_input_grad[0] else None
        of_down, of_up = (of_low.T @ rows).float().mul_(ctx.scale), (low.T @ gradient).T.float()
        return of_rows, None, None, of_down, of_up, None


def _padded(rows: torch.Tensor) -> torch.Tensor:
    """Zero rows up to a round number. A CPU compiles its kernels anew for each shape, at a quarter of a step."""
    extra = -len(rows) % _ROUND_ROWS if rows.is_cpu else 0
    return torch.cat([rows, rows.new_zeros(extra, rows.shape[1])]) if extra else rows
