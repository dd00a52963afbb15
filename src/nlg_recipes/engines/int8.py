"""Products with a fixed matrix in 8-bit integers, which an x86 CPU without bf16 computes twice as fast as fp32."""

from functools import cached_property

import torch

# Without VNNI instructions two products are summed in 16 bits, so weights get seven or the sum would saturate.
_WEIGHT_STEPS, _INPUT_STEPS, _ZERO = 63, 127, 128
_TINY = 1e-30
_NARROWEST = 64
_FEW_ROWS = 256


def is_worth_quantizing(weight: torch.Tensor) -> bool:
    """A narrow matrix gains less from the product than rounding its inputs costs."""
    return min(weight.shape) >= _NARROWEST


def quantize(weight: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """`weight` (outputs, inputs) to int8 steps of that shape, and the size of a step in each row (outputs,)."""
    weight = weight.detach().float()
    scales = weight.abs().amax(1).clamp_min_(_TINY) / _WEIGHT_STEPS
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
        self._packed = torch.ops.onednn.qlinear_prepack(steps, None)

    def __call__(self, rows: torch.Tensor, bias: torch.Tensor | None = None) -> torch.Tensor:
        """`rows` (count, inputs) and `bias` (outputs,) to (count, outputs), all in fp32."""
        largest = torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True))
        scales = largest.clamp_min_(_TINY).div_(_INPUT_STEPS)
        # A kernel is compiled and kept for each number of rows, so there are spare ones up to a round number.
        count = len(rows)
        spare = -count % (1 << max(2, count.bit_length() - 4)) if count > 2 else 0
        steps = torch.empty(count + spare, rows.shape[1], dtype=torch.uint8)
        # The cast cuts off, so half a step more makes it round. It is vectorized only by way of 16 bits.
        steps[:count] = (rows * scales.reciprocal()).add_(_ZERO + 0.5).to(torch.int16)
        if count > _FEW_ROWS:
            product = self._product(steps, _ZERO, self._scales)[:count]
        else:
            # Told of a zero point, oneDNN sums the weights anew in each call, which for a few rows is a third of the
            # time. The sums are whole numbers, so taking them off here gives the same bits.
            product = self._product(steps, 0, self._ones)[:count].sub_(self._product_of_zeros).mul_(self._scales)
        return product.mul_(scales) if bias is None else torch.addcmul(bias, product, scales, out=product)

    @cached_property
    def _product_of_zeros(self) -> torch.Tensor:
        return self._product(torch.full((1, self._inputs), _ZERO, dtype=torch.uint8), 0, self._ones)

    def _product(self, steps: torch.Tensor, zero: int, scales: torch.Tensor) -> torch.Tensor:
        return torch.ops.onednn.qlinear_pointwise(
            steps, 1.0, zero, self._packed, scales, self._zeros, None, 1.0, 0, torch.float32, "none", [], ""
        )
