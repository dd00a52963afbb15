"""Products with a fixed matrix in 8-bit integers, which an x86 CPU without bf16 computes twice as fast as fp32."""

from functools import cached_property
from threading import Lock

import torch

# Without VNNI instructions two products are summed in 16 bits, so weights get seven or the sum would saturate.
_WEIGHT_STEPS, _INPUT_STEPS, _ZERO = 63, 127, 128
_TINY = 1e-30
_NARROWEST = 64
_FEW_ROWS = 256
# A small number plus this has no bits left for a fraction, so the sum's last byte is the number, rounded.
_ROUNDER = 2.0**23
# Packing a matrix costs about what it saves in so many products, which one sentence does not reach.
_CALLS_UNPACKED = 64
_ALL_BUT_SIGN = 0x7FFF


def is_worth_quantizing(weight: torch.Tensor) -> bool:
    """A narrow matrix gains less from the product than rounding its inputs costs."""
    return min(weight.shape) >= _NARROWEST


def quantize(weight: torch.Tensor, most_steps: int = _WEIGHT_STEPS) -> tuple[torch.Tensor, torch.Tensor]:
    """`weight` (outputs, inputs) to int8 steps of that shape, and the size of a step in each row (outputs,)."""
    weight = weight.detach().float()
    scales = weight.abs().amax(1).clamp_min_(_TINY) / most_steps
    return (weight / scales[:, None]).round_().to(torch.int8).contiguous(), scales


class Int8Matrix:
    """`inputs @ weight.T`. Each input row has a scale of its own, so its result does not depend on the others.

    Args:
        steps: (outputs, inputs), from `quantize`.
        scales: (outputs,), from `quantize`.
    """

    def __init__(self, steps: torch.Tensor, scales: torch.Tensor) -> None:
        self._scales, self._zeros = scales, torch.zeros(len(steps), dtype=torch.long)
        self._ones, self._inputs = torch.ones_like(scales), steps.shape[1]
        self._rounder = torch.full((self._inputs,), _ROUNDER + _ZERO)
        self._weight, self._packing = steps, Lock()
        # Without VNNI, torch has no fast product for a matrix that is not packed.
        self._calls_until_packed = _CALLS_UNPACKED if torch.cpu.get_capabilities().get("avx512_vnni") else 0

    def __call__(self, rows: torch.Tensor, bias: torch.Tensor | None = None) -> torch.Tensor:
        """`rows` (count, inputs) and `bias` (outputs,) to (count, outputs), all in fp32."""
        largest = torch.maximum(rows.amax(1, keepdim=True), rows.amin(1, keepdim=True).neg_())  # `abs` would copy them
        scales = largest.clamp_min_(_TINY).div_(_INPUT_STEPS)
        # A kernel is compiled and kept for each number of rows, so there are spare ones up to a round number.
        count = len(rows)
        spare = -count % (1 << max(2, count.bit_length() - 4)) if count > 2 else 0
        steps = torch.empty(count + spare, rows.shape[1], dtype=torch.uint8)
        steps[:count] = torch.addcmul(self._rounder, rows, scales.reciprocal()).view(torch.int32)
        # The sums are whole numbers, which fp32 holds exactly up to 2**24, so the three ways give the same bits.
        if not (weight := self._weight_for(count)).is_mkldnn:
            signed = steps.bitwise_xor_(_ZERO).view(torch.int8)
            product = torch._int_mm(signed, weight.T)[:count].float().mul_(self._scales)
        elif count > _FEW_ROWS:
            product = self._product(steps, _ZERO, self._scales)[:count]
        else:
            # Told of a zero point, oneDNN sums the weights anew in each call: for a few rows, a third of the time.
            product = self._product(steps, 0, self._ones, self._zero_correction)[:count].mul_(self._scales)
        return product.mul_(scales) if bias is None else torch.addcmul(bias, product, scales, out=product)

    def _weight_for(self, count: int) -> torch.Tensor:
        if not self._weight.is_mkldnn:
            with self._packing:
                self._calls_until_packed -= 1
                if (self._calls_until_packed < 0 or count > _FEW_ROWS) and not self._weight.is_mkldnn:
                    self._weight = torch.ops.onednn.qlinear_prepack(self._weight, None)
        return self._weight

    @cached_property
    def _zero_correction(self) -> torch.Tensor:
        return -self._product(torch.full((1, self._inputs), _ZERO, dtype=torch.uint8), 0, self._ones)[0]

    def _product(
        self, steps: torch.Tensor, zero: int, scales: torch.Tensor, bias: torch.Tensor | None = None
    ) -> torch.Tensor:
        return torch.ops.onednn.qlinear_pointwise(
            steps, 1.0, zero, self._weight, scales, self._zeros, bias, 1.0, 0, torch.float32, "none", [], ""
        )


class Int8MatrixForBf16:
    """The same product for training a model that is held in bf16, where what surrounds it costs half as much.

    Every CPU that computes in bf16 has VNNI, so the weights get all eight bits.

    Args:
        weight: (outputs, inputs).
    """

    def __init__(self, weight: torch.Tensor) -> None:
        steps, self._scales = quantize(weight, _INPUT_STEPS)
        self._weight = torch.ops.onednn.qlinear_prepack(steps, None)
        self._zeros = torch.zeros(len(steps), dtype=torch.long)
        self._rounder = torch.full(steps.shape[1:], _ROUNDER + _ZERO)

    def __call__(self, rows: torch.Tensor, bias: torch.Tensor | None = None) -> torch.Tensor:
        """`rows` (count, inputs) and `bias` (outputs,) to (count, outputs), all in bf16."""
        # Floats without a sign sort as their bits do, and integers are compared three times as fast.
        largest = (rows.view(torch.int16) & _ALL_BUT_SIGN).amax(1, keepdim=True).view(torch.bfloat16)
        scales, wide = largest.clamp_min_(_TINY).div_(_INPUT_STEPS), rows.float()
        steps = torch.addcmul(self._rounder, wide, scales.float().reciprocal_(), out=wide).view(torch.int32).byte()
        product = torch.ops.onednn.qlinear_pointwise(
            steps, 1.0, _ZERO, self._weight, self._scales, self._zeros, None, 1.0, 0, torch.bfloat16, "none", [], ""
        )
        return product.mul_(scales) if bias is None else torch.addcmul(bias, product, scales, out=product)
