import random

import pytest
import torch

from nlg_recipes.engines.kv_cache import KVCache
from nlg_recipes.engines.next_tokens import NextTokens

HEADS, WIDTH = 2, 8


def attention(query, pairs, bias=0):
    keys, values = torch.stack(pairs).view(len(pairs), 2, HEADS, -1).unbind(1)
    weights = (0.5 * torch.einsum("hd,thd->ht", query.view(HEADS, -1), keys) + bias).softmax(1)
    return torch.einsum("ht,thd->hd", weights, values).flatten()


@pytest.mark.parametrize("seed", range(4))
def test_each_row_attends_to_its_own_past_and_source_however_the_beam_changes(seed):
    rng, lengths = random.Random(seed), [3, 1, 5]
    torch.manual_seed(seed)
    key_values, mask = torch.randn(3, 5, 2 * WIDTH), torch.arange(5) < torch.tensor(lengths)[:, None]
    cache, live = KVCache([key_values[mask]], lengths, HEADS, 0.5), [(source, []) for source in range(3)]
    for _ in range(40):
        rows = sorted(rng.choices(range(len(live)), k=rng.randint(4, 30)))
        inputs = torch.randn(len(rows), 3 * WIDTH)
        live = [(live[row][0], [*live[row][1], projected[WIDTH:]]) for row, projected in zip(rows, inputs, strict=True)]
        cache.advance(rows, [source for source, _ in live])
        found = cache.self_attention(0, inputs), cache.cross_attention(0, inputs[:, :WIDTH])
        for (source, past), query, from_past, from_source in zip(live, inputs[:, :WIDTH], *found, strict=True):
            torch.testing.assert_close(from_past, attention(query, past))
            torch.testing.assert_close(from_source, attention(query, list(key_values[source, : lengths[source]])))


@pytest.mark.parametrize(("size", "count"), [(3200, 5), (3200, 40), (101, 5), (64, 5)])
def test_a_quantized_head_changes_neither_the_likeliest_tokens_nor_their_ranks(size, count):
    torch.manual_seed(0)
    states, head = 3 * torch.randn(6, WIDTH), torch.randn(size, WIDTH)
    expected = (states @ head.T).log_softmax(1)
    found = NextTokens(states, head, lambda rows: rows @ head.T + 0.01 * torch.randn(6, size))
    assert [tokens[:5] for tokens in found.likeliest(count)] == expected.topk(5).indices.tolist()
    assert found.log_probabilities([0, 5], [7, 9]) == pytest.approx(expected[[0, 5], [7, 9]].tolist(), abs=0.1)


@pytest.mark.parametrize("seed", range(4))
def test_a_kept_row_goes_on_from_where_it_stood_with_the_biases_of_its_own_distances(seed):
    rng, biases = random.Random(seed), torch.tensor([[0.0], [1.0], [-2.0]]).repeat(1, HEADS)
    torch.manual_seed(seed)
    cache, pasts = KVCache([torch.randn(2, 2 * WIDTH)], [2], HEADS, 0.5), [[]]
    for step in range(40):
        rows = rng.choices(range(len(pasts)), k=rng.randint(1, 5))
        kept = rng.sample(range(len(pasts)), rng.randint(0, len(pasts))) if step else []
        inputs = torch.randn(len(rows), 3 * WIDTH)
        longer = [[*pasts[row], projected[WIDTH:]] for row, projected in zip(rows, inputs, strict=True)]
        pasts = longer + [pasts[row] for row in kept]
        cache.advance(rows, [0] * len(rows), kept, biases)
        assert cache.positions.tolist() == [len(past) - 1 for past in longer]
        for query, past, found in zip(inputs[:, :WIDTH], longer, cache.self_attention(0, inputs), strict=True):
            added = biases[[min(distance, 2) for distance in reversed(range(len(past)))]].T
            torch.testing.assert_close(found, attention(query, past, added))
