import random
from itertools import product

import pytest

from nlg_recipes.trees.pair_weights import PairWeights
from nlg_recipes.trees.precedence import Context, Member, pair_features


@pytest.mark.parametrize("share", [0, 0.5])
def test_the_log_odds_are_the_sums_of_the_features_that_are_spelled_out(share):
    """There are enough features for keys to share buckets, and enough families for several rounds."""
    rng, words = random.Random(0), ["", " ", "a", "a b", "b", "b a", *map(str, range(40))]
    families = [
        ([Member(*rng.choices(words, k=7)) for _ in range(rng.randint(1, 4))], Context(*rng.choices(words, k=4)))
        for _ in range(300)
    ]
    pairs = [(a, b, context) for members, context in families for a, b in product(members, repeat=2)]
    features = [feature for pair in pairs for feature in pair_features(*pair)]
    weights = {feature: rng.randint(-900, 900) for feature in features if rng.random() < share} | {"z a a": 5}

    def evidence(*pair):
        return sum(weights.get(feature, 0) for feature in pair_features(*pair))

    assert list(PairWeights(weights).log_odds(families)) == [
        [[evidence(a, b, context) - evidence(b, a, context) for b in members] for a in members]
        for members, context in families
    ]
