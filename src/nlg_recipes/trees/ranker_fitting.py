"""Learning a `FamilyRanker` from trees with their answers."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np

from nlg_recipes.trees.order_features import FamilyFeatures, feature_hashes, rows_of
from nlg_recipes.trees.ranker import FACTS, UNIT, WIDEST_FAMILY, FamilyRanker, breaks_lin, nearby_orders, ranks_of
from nlg_recipes.trees.tree import Tree

_FEWEST_SIGHTINGS = 3
_MOST_FEATURES = 150_000  # about a megabyte of JSON
_EPOCHS, _BATCH, _RATE = 6, 400, 0.015
_DROPOUT = 0.6  # the share of templates that a step goes without, so that none is leaned on
_MARGIN = 1.0  # nats by which the right order should win, for each pair of neighbours that a wrong one parts
# The sum of squared gradients that AdaGrad starts from. A few new trees should not overrule a checkpoint.
_CAUTION, _CAUTION_WHEN_GOING_ON = 1.0, 10.0


class _Group(NamedTuple):
    """Families of one size whose heads have one place, with their members in the sentence's order."""

    head: int
    hashes: np.ndarray  # [family, member, member, template]
    penalties: np.ndarray  # [family, order]: the margin, or minus infinity where `lin` forbids it
    numbers: np.ndarray  # of their trees


def fit_rankers(
    trees: Iterable[tuple[int, Tree, int]],
    question_words: Collection[str],
    folds: int = 0,
    start: FamilyRanker | None = None,
) -> list[FamilyRanker]:
    """A ranker fitted on all the trees, then one for each fold.

    Args:
        trees: Each tree with its answers, between its number in the training set and the index of its style.
        question_words: Those of the trees' language.
        folds: Fold k leaves out every tree whose number is k modulo this.
        start: A ranker to go on from.
    """
    trees = list(trees)
    groups = _groups(trees, question_words)
    relations = frozenset(node.deprel for _, tree, _ in trees for node in tree.nodes).union(
        start.relations if start else ()
    )
    seen = np.concatenate([np.zeros(0, np.uint32), *(group.hashes.ravel() for group in groups)])
    hashes, sightings = np.unique(seen, return_counts=True)
    hashes = hashes[sightings >= _FEWEST_SIGHTINGS]
    if start:
        hashes = np.union1d(hashes, start.hashes)
    # Row 0 takes the features that are not kept, and stays at zero.
    initial = np.zeros((len(hashes) + 1, FACTS), np.float32)
    if start:
        initial[rows_of(start.hashes, hashes)] = UNIT * start.weights
    groups = [group._replace(hashes=rows_of(group.hashes, hashes)) for group in groups]
    rankers = []
    for fold in range(-1, folds):
        learnt = [np.flatnonzero(group.numbers % max(1, folds) != fold) for group in groups]
        weights = _regress(groups, learnt, initial.copy(), _CAUTION_WHEN_GOING_ON if start else _CAUTION)[1:]
        units = np.rint(weights / UNIT).clip(-127, 127).astype(np.int8)
        largest = np.sort(np.argsort(-np.square(weights).sum(axis=1), kind="stable")[:_MOST_FEATURES])
        kept = largest[units[largest].any(axis=1)]
        rankers.append(FamilyRanker(hashes[kept], units[kept], relations, question_words))
    return rankers


def _groups(trees: list[tuple[int, Tree, int]], question_words: Collection[str]) -> list[_Group]:
    families = defaultdict(list)
    for number, tree, style in trees:
        describe = FamilyFeatures(tree, style, question_words)
        for head, children in enumerate(tree.children):
            places = [tree.nodes[index].original_id or 0 for index in (head, *children)]
            if 1 < len(places) <= WIDEST_FAMILY and all(places) and not (ranks := ranks_of(tree, head))[1:].all():
                order, (properties, context) = np.argsort(places), describe(head)
                families[len(order), int(order.argmin())].append((properties[order], context, ranks[order], number))
    groups = []
    for (size, head), found in sorted(families.items()):
        properties, contexts, ranks, numbers = map(np.array, zip(*found, strict=True))
        same = np.eye(size, dtype=bool)
        hashes = feature_hashes(properties[:, :, None], properties[:, None], contexts[:, None, None], same)
        orders, facts = nearby_orders(size, head)
        parted = (np.diff(orders, prepend=-1, append=size) != 1).sum(axis=1)
        is_forbidden = breaks_lin(facts, ranks, head) & (parted > 0)
        groups.append(_Group(head, hashes, np.where(is_forbidden, -np.inf, _MARGIN * parted).astype("f4"), numbers))
    return groups


def _regress(groups: list[_Group], learnt: list[np.ndarray], weights: np.ndarray, caution: float) -> np.ndarray:
    """Softmax regression by AdaGrad: each family's order against those near it."""
    squares, rng = np.full_like(weights, caution), np.random.default_rng(0)
    # A step takes families of one group, fewer the larger they are.
    batches = [
        (group, part)
        for group, families in zip(groups, learnt, strict=True)
        if len(families)
        for part in np.array_split(rng.permutation(families), 1 + len(families) * group.hashes.shape[1] // _BATCH)
    ]
    slots = np.zeros(len(weights), np.intp)
    for _ in range(_EPOCHS):
        for group, part in (batches[index] for index in rng.permutation(len(batches))):
            rows = group.hashes[part].reshape(-1, group.hashes.shape[-1])  # [pair, template]
            rows = rows[:, rng.random(rows.shape[1]) >= _DROPOUT]
            facts = nearby_orders(group.hashes.shape[1], group.head)[1].reshape(group.penalties.shape[1], -1)
            facts = facts.astype(np.float32)
            pair_scores = np.full(rows.shape[1], 1 / (1 - _DROPOUT), np.float32) @ weights.take(rows, axis=0)
            scores = pair_scores.reshape(len(part), -1) @ facts.T + group.penalties[part]
            shares = np.exp(scores - scores.max(axis=1, keepdims=True))
            pulls = (facts[0] - shares / shares.sum(axis=1, keepdims=True) @ facts).reshape(-1, FACTS)
            # Most pairs are soon beyond doubt, and passing them over saves most of the time.
            in_doubt = np.abs(pulls).max(axis=1) > 0.02
            touched = rows[in_doubt].ravel()
            slots[touched] = np.arange(len(touched))
            unique = touched[slots[touched] == np.arange(len(touched))]
            slots[unique] = np.arange(len(unique))
            places = slots[touched]
            sums = [np.bincount(places, pull.repeat(rows.shape[1]), len(unique)) for pull in pulls[in_doubt].T]
            gradient = np.stack(sums, axis=1, dtype=np.float32)
            squares[unique] = total = squares.take(unique, axis=0) + gradient**2
            weights[unique] = weights.take(unique, axis=0) + _RATE * gradient / np.sqrt(total)
            weights[0] = 0
    return weights
