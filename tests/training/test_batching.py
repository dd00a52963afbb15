import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from nlg_recipes.training.batching import TokenBudgetSampler

LENGTHS = st.lists(st.tuples(st.integers(1, 80), st.integers(1, 40)), min_size=8, max_size=200)


@given(LENGTHS, st.integers(20, 600), st.integers(1, 4))
def test_an_epoch_has_every_example_once_within_the_budget(lengths, budget, processes):
    sources, targets = np.array(lengths).T
    sampler = TokenBudgetSampler(sources, targets, budget, seed=1, processes=processes)
    assert len(sampler) % processes == 0 or len(sampler) == len(lengths)
    for epoch in range(3):
        sampler.set_epoch(epoch)
        batches = list(sampler)
        assert len(batches) == len(sampler)
        assert sorted(example for batch in batches for example in batch) == list(range(len(lengths)))
        assert all(len(b) == 1 or len(b) * (sources[b].max() + targets[b].max()) <= budget for b in batches)


def test_the_order_depends_on_the_seed_and_the_epoch_alone():
    def order(seed, epoch):
        sampler = TokenBudgetSampler(np.arange(50) % 7 + 1, np.full(50, 3), 30, seed)
        sampler.set_epoch(epoch)
        return list(sampler)

    assert order(1, 2) == order(1, 2)
    assert order(1, 2) not in (order(1, 3), order(2, 2))
