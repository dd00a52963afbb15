import pytest
import torch

from nlg_recipes.engines.int8 import Int8Matrix, quantize

pytestmark = pytest.mark.skipif(not torch.cpu.get_capabilities().get("avx2"), reason="int8 needs AVX2")


@pytest.fixture
def operands():
    torch.manual_seed(0)
    return torch.randn(7, 96) * torch.logspace(-6, 3, 7)[:, None], torch.randn(80, 96)


def test_rows_of_any_size_are_close_to_the_exact_product(operands):
    rows, weight = operands
    exact = rows @ weight.T
    assert ((Int8Matrix(*quantize(weight))(rows) - exact).norm(dim=1) / exact.norm(dim=1)).max() < 0.025


def test_a_row_does_not_depend_on_the_others(operands):
    rows, weight = operands
    matrix = Int8Matrix(*quantize(weight))
    assert torch.equal(matrix(rows)[2:3], matrix(rows[2:3]))


def test_the_largest_values_do_not_saturate_and_zeros_give_the_bias():
    rows, bias = torch.tensor([[1.0], [-1.0], [0.0]]).repeat(1, 256), torch.arange(64.0)
    torch.testing.assert_close(Int8Matrix(*quantize(torch.ones(64, 256)))(rows, bias), rows.sum(1, keepdim=True) + bias)


def test_few_rows_get_the_very_bits_that_they_get_among_many():
    torch.manual_seed(0)
    rows, bias = torch.nn.functional.gelu(torch.randn(300, 3072)), torch.randn(64)
    weight = quantize(torch.randn(64, 3072) + 0.2)
    among_many, matrix = Int8Matrix(*weight)(rows, bias), Int8Matrix(*weight)
    for count in (1, 2, 3, 70, 256) * 20:  # the matrix is packed on the way
        assert torch.equal(matrix(rows[:count], bias), among_many[:count])
