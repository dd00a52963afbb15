"""Paired bootstrap resampling: is the gap between two outputs more than the luck of the test set?"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from nlg_recipes.errors import NlgError
from nlg_recipes.metrics.statistics import corpus_scores, sentence_statistics


@dataclass(frozen=True)
class Comparison:
    """One score of an output beside a baseline's."""

    baseline: float
    difference: float  # the output's score minus the baseline's
    interval: tuple[float, float]  # holds the middle 95% of the resampled differences
    p: float  # two-sided


def paired_bootstrap(
    hypotheses: Sequence[str],
    baseline: Sequence[str],
    references: Sequence[str],
    *,
    resamples: int = 1000,
    seed: int = 0,
) -> dict[str, Comparison]:
    """Compare two outputs by `bleu`, `nist` and `dist`, on the same draws of sentences.

    Args:
        hypotheses: the output's sentences, each as tokens joined by spaces.
        baseline: the other output's, likewise.
        references: one for each sentence.
        resamples: how many test sets are drawn, with replacement.
        seed: the seed of the draws.
    """
    systems = np.stack([sentence_statistics(output, references) for output in (hypotheses, baseline)])
    return compare(systems, corpus_scores, resamples, seed)


def compare_mean(
    test_sets: Sequence[tuple[np.ndarray, np.ndarray]], resamples: int = 1000, seed: int = 0
) -> dict[str, Comparison]:
    """The same for the mean of several test sets' scores, each given as two outputs' `sentence_statistics`."""
    # A sentence's counts stand in its own test set's block, and are zero in the others.
    blocks = np.eye(len(test_sets))
    systems = np.concatenate([np.kron(block, np.stack(pair)) for block, pair in zip(blocks, test_sets, strict=True)], 1)

    def mean_scores(totals: np.ndarray) -> dict[str, np.ndarray]:
        scores = corpus_scores(totals.reshape(*totals.shape[:-1], len(test_sets), -1))
        return {name: values.mean(axis=-1) for name, values in scores.items()}

    return compare(systems, mean_scores, resamples, seed)


def compare(
    systems: np.ndarray, score: Callable[[np.ndarray], dict[str, np.ndarray]], resamples: int, seed: int
) -> dict[str, Comparison]:
    """`systems` is (2, sentences, statistics), and `score` takes sums of statistics along its last axis."""
    rng, count = np.random.default_rng(seed), systems.shape[1]
    if resamples < 1 or count < 2:
        raise NlgError("a bootstrap needs at least two sentences and one resample")
    # One draw at a time, so that memory does not grow with resamples times sentences.
    draws = (np.bincount(rng.integers(count, size=count), minlength=count) for _ in range(resamples))
    resampled = score(np.array([draw @ systems for draw in draws]))  # each (resamples, 2)

    comparisons = {}
    for name, (ours, theirs) in score(systems.sum(axis=1)).items():
        gaps = resampled[name][:, 0] - resampled[name][:, 1]
        # Ties count against the winner, so that a gap resting on a sentence or two is not significant.
        contrary = int(min(np.sum(gaps <= 0), np.sum(gaps >= 0)))
        low, high = np.percentile(gaps, [2.5, 97.5]).tolist()
        p = min(1.0, 2 * (contrary + 1) / (resamples + 1))
        comparisons[name] = Comparison(float(theirs), float(ours - theirs), (low, high), p)
    return comparisons
