"""Which of several texts agrees best with the others: minimum Bayes risk, with shared n-grams for the gain."""

import math
from collections import Counter
from collections.abc import Sequence


def consensus(texts: Sequence[Sequence[str]], log_weights: Sequence[float]) -> list[float]:
    """For each text, its weighted share of n-grams in common with all of them."""
    ngrams, most = list(map(_ngrams, texts)), max(log_weights)
    voters = [(other, math.exp(weight - most)) for other, weight in zip(ngrams, log_weights, strict=True)]
    return [
        sum(weight * (own & other).total() / max(1, own.total(), other.total()) for other, weight in voters)
        for own in ngrams
    ]


def _ngrams(words: Sequence[str]) -> Counter[tuple[str, ...]]:
    return Counter(tuple(words[start : start + n]) for n in (1, 2, 3, 4) for start in range(len(words) - n + 1))
