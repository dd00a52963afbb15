"""BLEU, NIST and DIST from counts that add up over sentences.

The task defines BLEU and NIST by NLTK's `corpus_bleu` and `corpus_nist`, and the tests hold these equal
to them. NLTK itself gives no counts to resample, and its NIST divides by zero on short output.
"""

import math
import unicodedata
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from nlg_recipes.errors import InputError

Array = NDArray[np.float64]
_Ngram = tuple[str, ...]

_ORDER = 4
# A row holds four groups of one count per n-gram order, then three single counts.
_COLUMNS = 4 * _ORDER + 3
# NIST's length penalty is 0.5 for an output two thirds as long as its reference.
_NIST_BETA = math.log(0.5) / math.log(1.5) ** 2


def scored_tokens(sentence: str) -> list[str]:
    """The tokens as the scores see them."""
    return unicodedata.normalize("NFC", sentence.lower()).split()


def sentence_statistics(hypotheses: Sequence[str], references: Sequence[str]) -> Array:
    """One row of counts for each sentence. Any sum of rows can be given to `corpus_scores`."""
    if isinstance(hypotheses, str) or isinstance(references, str):
        raise TypeError("hypotheses and references are lists of sentences, not single strings")
    if len(hypotheses) != len(references):
        raise InputError("hypotheses", None, f"{len(hypotheses)} against {len(references)} references")
    wanted = [scored_tokens(reference) for reference in references]
    information = _information(wanted)
    rows = [
        _row(scored_tokens(hypothesis), reference, information)
        for hypothesis, reference in zip(hypotheses, wanted, strict=True)
    ]
    return np.array(rows, dtype=np.float64).reshape(-1, _COLUMNS)


def corpus_scores(totals: Array) -> dict[str, Array]:
    """The scores of summed rows. Leading axes, one entry for each resampled corpus, are kept."""
    matches, bits, written, floored = np.split(totals[..., :-3], 4, axis=-1)  # each (..., order)
    reference_length, edits, characters = np.moveaxis(totals[..., -3:], -1, 0)

    # Where a floor of 1 takes effect, nothing matched, and the score is 0 whatever the penalty.
    ratio = np.minimum(np.maximum(written[..., 0], 1) / np.maximum(reference_length, 1), 1)
    smoothing = np.arange(_ORDER) > 0  # method2 adds one to every order but unigrams
    precisions = (matches + smoothing) / np.maximum(floored + smoothing, 1)
    return {
        "bleu": 100 * np.exp(1 - 1 / ratio) * precisions.prod(axis=-1) ** (1 / _ORDER),
        "nist": np.exp(_NIST_BETA * np.log(ratio) ** 2) * (bits / np.maximum(written, 1)).sum(axis=-1),
        "dist": 100 * (characters - edits) / np.maximum(characters, 1),
    }


def _ngrams(tokens: list[str]) -> list[_Ngram]:
    return [tuple(tokens[i : i + n]) for n in range(1, _ORDER + 1) for i in range(len(tokens) - n + 1)]


def _information(references: list[list[str]]) -> dict[_Ngram, float]:
    """NIST's weights: the bits that an n-gram's last word carries, given the words before it."""
    counts = Counter(ngram for reference in references for ngram in _ngrams(reference))
    words = sum(map(len, references))
    return {ngram: math.log2(counts.get(ngram[:-1], words) / count) for ngram, count in counts.items()}


def _row(hypothesis: list[str], reference: list[str], information: dict[_Ngram, float]) -> list[float]:
    matches, bits = [0.0] * _ORDER, [0.0] * _ORDER
    for ngram, count in (Counter(_ngrams(hypothesis)) & Counter(_ngrams(reference))).items():
        matches[len(ngram) - 1] += count
        bits[len(ngram) - 1] += count * information[ngram]
    written = [max(len(hypothesis) - n, 0) for n in range(_ORDER)]
    # NLTK's BLEU charges a sentence for one n-gram even when it is too short to have any; its NIST does not.
    floored = [max(count, 1) for count in written]
    texts = " ".join(hypothesis), " ".join(reference)
    edits, characters = Levenshtein.distance(*texts), max(map(len, texts))
    return [*matches, *bits, *written, *floored, len(reference), edits, characters]
