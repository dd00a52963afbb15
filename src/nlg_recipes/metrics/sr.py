"""The scores of the surface realization shared tasks (SR'19, SR'20)."""

from collections.abc import Sequence
from importlib.metadata import version

from nlg_recipes.metrics.statistics import corpus_scores, sentence_statistics


def score_sr(hypotheses: Sequence[str], references: Sequence[str]) -> dict[str, float]:
    """Corpus `bleu` (0-100), `nist` and `dist` (0-100) of sentences given as tokens joined by spaces.

    Case is ignored. Short and empty sentences are scored like any other; lists of different lengths
    raise `InputError`.

    Args:
        hypotheses: the output's sentences.
        references: one for each of them.
    """
    totals = sentence_statistics(hypotheses, references).sum(axis=0)
    return {name: float(score) for name, score in corpus_scores(totals).items()}


def signature() -> str:
    """How the scores are computed, to be quoted with them."""
    return f"sr20|nrefs:1|case:lc|tok:none|smooth:method2|nist:4|version:{version('nlg-recipes')}"
