"""Learning the draft's weights from trees with their answers."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from itertools import combinations, count

import numpy as np

from nlg_recipes.trees.draft import WIDEST_FAMILY, Drafter
from nlg_recipes.trees.language import TreeLanguage
from nlg_recipes.trees.precedence import Families, pair_features
from nlg_recipes.trees.tree import Tree

_MOST_WEIGHTS = 45_000  # about a megabyte of JSON
_FEWEST_SIGHTINGS = 2
_EPOCHS, _BATCH, _RATE, _DECAY = 3, 2048, 0.2, 1.0
# The sum of squared gradients that AdaGrad starts from. A larger one makes its first steps smaller. When going on
# it is divided by the number of trees: a few are often one document, whose habits should not overrule the checkpoint.
_CAUTION, _CAUTION_WHEN_GOING_ON = 0.1, 100_000


def fit_drafters(
    trees: Iterable[tuple[int, Tree, int]], language: TreeLanguage, folds: int = 0, start: Drafter | None = None
) -> list[Drafter]:
    """A drafter fitted on all the trees, then one for each fold.

    Args:
        trees: Each tree with its answers, between its number in the training set and the index of its style.
        language: The language of the trees.
        folds: Fold k leaves out every tree whose number is k modulo this.
        start: A drafter to go on from. The trees then teach only corrections to its weights.
    """
    names, pairs, tree_numbers = _pairs(trees, language)
    earlier = start.weights if start else {}
    prior = np.array([earlier.get(name, 0) / 100 for name in names])
    head_starts = prior[pairs[:, 0]].sum(axis=1) - prior[pairs[:, 1]].sum(axis=1)
    caution = _CAUTION_WHEN_GOING_ON / max(1, len(np.unique(tree_numbers))) if start else _CAUTION
    regress = partial(_regress, caution=caution)
    sightings = np.bincount(pairs.ravel(), minlength=len(names))
    kept = sightings >= _FEWEST_SIGHTINGS
    if kept.sum() > _MOST_WEIGHTS:
        # Fitted again on their own, the features that mattered most make up for the ones dropped.
        importance = np.abs(regress(pairs, head_starts, kept)) * np.sqrt(sightings)
        kept = importance > np.sort(importance)[-_MOST_WEIGHTS - 1]
    drafters = []
    for fold in range(-1, folds):
        learnt = slice(None) if fold < 0 else tree_numbers % folds != fold
        weights = regress(pairs[learnt], head_starts[learnt], kept)
        hundredths = np.rint(100 * weights).astype(int)
        changed = {names[i]: earlier.get(names[i], 0) + int(hundredths[i]) for i in np.flatnonzero(hundredths)}
        drafters.append(Drafter(earlier | changed, language))
    return drafters


def _pairs(trees: Iterable[tuple[int, Tree, int]], language: TreeLanguage) -> tuple[list[str], np.ndarray, np.ndarray]:
    """Feature names; feature ids as [pair, right or wrong order, template]; each pair's tree."""
    ids: dict[str, int] = defaultdict(count().__next__)
    flat, tree_numbers = array("i"), array("i")
    for number, tree, style in trees:
        families = Families(tree, style, language)
        for head, children in enumerate(tree.children):
            if not 0 < len(children) < WIDEST_FAMILY:
                continue
            context = families.context(head)
            placed = sorted(
                (place, index == head or tree.nodes[index].lin != 0, member)
                for index, member in zip([head, *children], families.members(head), strict=True)
                if (place := tree.nodes[index].original_id) is not None
            )
            for (_, a_given, a), (_, b_given, b) in combinations(placed, 2):
                if not (a_given and b_given):
                    flat.extend(map(ids.__getitem__, pair_features(a, b, context) + pair_features(b, a, context)))
                    tree_numbers.append(number)
    templates = len(flat) // max(1, 2 * len(tree_numbers))
    return list(ids), np.asarray(flat).reshape(len(tree_numbers), 2, templates), np.asarray(tree_numbers)


def _regress(pairs: np.ndarray, head_starts: np.ndarray, kept: np.ndarray, caution: float) -> np.ndarray:
    """Logistic regression by AdaGrad, over the kept features, on top of the log-odds that each pair has already."""
    # Slot 0 takes the features that are not kept, and stays at zero.
    slots = (np.cumsum(kept) * kept).astype(np.int32)
    size = int(kept.sum()) + 1
    weights, squares = np.zeros(size), np.full(size, caution)
    rng = np.random.default_rng(0)
    for _ in range(_EPOCHS):
        for rows in np.array_split(rng.permutation(len(pairs)), max(8, len(pairs) // _BATCH)):
            batch = slots[pairs[rows]]
            evidence = weights[batch].sum(axis=2)
            error = 0.5 * (1 - np.tanh(0.5 * (head_starts[rows] + evidence[:, 0] - evidence[:, 1])))
            pull = np.repeat(np.outer(error, [1, -1]).ravel(), pairs.shape[2])
            gradient = np.bincount(batch.ravel(), pull, size) - _DECAY * len(rows) / max(1, len(pairs)) * weights
            squares += gradient**2
            weights += _RATE * gradient / np.sqrt(squares)
            weights[0] = 0
    return weights[slots]
