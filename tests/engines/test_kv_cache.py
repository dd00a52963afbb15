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


@pytest.mark.parametrize("biased", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_each_token_attends_to_its_own_past_and_source_as_prefixes_and_sources_come_and_go(seed, biased):
    rng, biases = random.Random(seed), biased * torch.tensor([[0.0, 0.5], [1.0, 0.0], [-2.0, 3.0]])
    torch.manual_seed(seed)
    cache, live = KVCache(1, HEADS, 0.5, 4, WIDTH, biases if biased else None), []
    for step in range(40):
        if step % 5 == 0:
            lengths = [rng.randint(1, 5) for _ in range(3)]
            key_values = torch.randn(sum(lengths), 2 * WIDTH)
            live += zip(cache.add_sources([key_values], lengths), key_values.split(lengths), [[]] * 3, strict=True)
        parents = rng.choices(live, k=rng.randint(1, 8))
        counts = [rng.randint(1, 4) for _ in parents]
        inputs = torch.randn(sum(counts), 3 * WIDTH)
        prefixes = iter(cache.extend([prefix for prefix, _, _ in parents], counts))
        new = [
            (next(prefixes), source, [*past, *run[: end + 1, WIDTH:]])
            for (_, source, past), run in zip(parents, inputs.split(counts), strict=True)
            for end in range(len(run))
        ]
        found = cache.self_attention(0, inputs), cache.cross_attention(0, inputs[:, :WIDTH])
        for (_, source, past), query, from_past, from_source in zip(new, inputs[:, :WIDTH], *found, strict=True):
            added = biases[[min(distance, 2) for distance in reversed(range(len(past)))]].T
            torch.testing.assert_close(from_past, attention(query, past, added))
            torch.testing.assert_close(from_source, attention(query, list(source)))
        live = rng.sample(live + new, min(6, len(live)))


def test_the_slots_of_what_nothing_refers_to_are_used_again():
    cache = KVCache(1, HEADS, 0.5, 8, WIDTH)
    for _ in range(20):
        [prefix] = cache.extend(cache.add_sources([torch.randn(3, 2 * WIDTH)], [3]), [1])
        assert max(*prefix.slots, *prefix.source.slots) < 8


@pytest.mark.parametrize(("size", "count"), [(3200, 5), (3200, 40), (101, 5), (64, 5)])
def test_a_quantized_head_changes_neither_the_likeliest_tokens_nor_their_ranks(size, count):
    torch.manual_seed(0)
    states, head = 3 * torch.randn(150, WIDTH), torch.randn(size, WIDTH)
    expected = (states @ head.T).log_softmax(1)
    found = NextTokens(states, head, lambda rows: rows @ head.T + 0.01 * torch.randn(len(rows), size))
    assert [tokens[:5] for tokens in found.likeliest(count)] == expected.topk(5).indices.tolist()
    assert found.log_probabilities([0, 145], [7, 9]) == pytest.approx(expected[[0, 145], [7, 9]].tolist(), abs=0.1)
