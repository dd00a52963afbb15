"""How typical each of an entry's texts is. That breaks ties among the references to train on."""

import re
from collections import Counter
from collections.abc import Sequence

_WORD = re.compile(r"\w+|\S")


def typicality(texts: Sequence[str]) -> list[float]:
    """For each text, the sum of its shares of n-grams in common with each of them."""
    ngrams = [_ngrams(_WORD.findall(text)) for text in texts]
    return [sum((mine & other).total() / max(1, mine.total(), other.total()) for other in ngrams) for mine in ngrams]


def _ngrams(words: Sequence[str]) -> Counter[tuple[str, ...]]:
    return Counter(tuple(words[start : start + n]) for n in (1, 2, 3, 4) for start in range(len(words) - n + 1))
