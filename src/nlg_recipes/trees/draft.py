"""The draft: an order for a tree's words, from pairwise precedence within each family, obeying `lin`."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, islice, permutations
from operator import itemgetter
from typing import Any, NamedTuple

from nlg_recipes.trees.language import TreeLanguage
from nlg_recipes.trees.pair_weights import PairWeights
from nlg_recipes.trees.precedence import Families, readings
from nlg_recipes.trees.tree import Tree

# Pairs grow with the square of a family; a wider one than this is a list, ordered against its head alone.
WIDEST_FAMILY = 32


@dataclass(frozen=True)
class Draft:
    """A first attempt at a sentence. Indices are those of `tree`, which is canonical."""

    tree: Tree
    style: int
    families: list[list[int]]  # for each node, itself and its dependents from left to right
    forms: list[str]  # for each node
    phrases: Sequence[Sequence[int | str]]  # the families, with the function words that a deep tree lacks
    order: Sequence[int | str]  # the phrases, flattened

    def words(self) -> list[int | str]:
        """Nodes and function words from left to right."""
        return list(self.order)


class Move(NamedTuple):
    """Another order for one family of a draft."""

    cost: float  # what the draft's log-probability loses by it
    head: int
    family: list[int]


@dataclass(frozen=True)
class Drafter:
    """A logistic model of precedence. Its weights are in hundredths, which keeps checkpoints small."""

    weights: dict[str, int]
    language: TreeLanguage

    def __call__(self, tree: Tree, style: int) -> list[list[int]]:
        """For each node, itself and its dependents from left to right."""
        return self.many([(tree, style)])[0]

    def many(self, trees: Iterable[tuple[Tree, int]]) -> list[list[list[int]]]:
        """The same for several trees, each with its style. Their weights are looked up together."""
        orders, open_families, questions = [], [], []
        for tree, style in trees:
            described, families = Families(tree, style, self.language), []
            lin_of = [node.lin for node in tree.nodes].__getitem__
            for head, children in enumerate(tree.children):
                families.append(family := [head, *children])
                if not children:
                    continue
                ranks = [0, *map(lin_of, children)]
                if ranks.count(0) == 1:  # `lin` leaves nothing to choose
                    family[:] = [member for _, member in sorted(zip(ranks, family, strict=True), key=itemgetter(0))]
                    continue
                members, context = described.members(head), described.context(head)
                if len(family) > WIDEST_FAMILY:
                    questions += [([member, members[0]], context) for member in members]
                else:
                    questions.append((members, context))
                open_families.append((family, ranks))
            orders.append(families)
        answers = self._pair_weights.log_odds(questions)
        for family, ranks in open_families:
            family[:] = map(family.__getitem__, _order(ranks, answers))
        return orders

    @cached_property
    def relations(self) -> frozenset[str]:
        """The relations that the training trees had."""
        features = (feature for feature in self.weights if feature.startswith("a "))
        return frozenset(relation.rstrip("<>") for feature in features for _, relation, *_ in readings(feature))

    def score(self, draft: Draft) -> tuple[float, list[Move]]:
        """The log-probability of a draft's order, and each other place that `lin` allows one dependent, best first."""
        families, total, moves = Families(draft.tree, draft.style, self.language), 0.0, []
        for head, order in enumerate(draft.families):
            if not 1 < len(order) <= WIDEST_FAMILY:
                continue
            members = [head, *draft.tree.children[head]]
            (log_odds,) = self._pair_weights.log_odds([(families.members(head), families.context(head))])
            free = [i != head and not draft.tree.nodes[i].lin for i in order]
            # For two places in the family, the log-odds that their words stand as they do.
            odds = {
                (a, b): log_odds[members.index(order[a])][members.index(order[b])] / 100
                for a, b in combinations(range(len(order)), 2)
                if free[a] or free[b]
            }
            total += sum(min(value, 0) - math.log1p(math.exp(-abs(value))) for value in odds.values())
            for old, new in permutations(range(len(order)), 2):
                if free[old]:
                    passed = range(old + 1, new + 1) if old < new else range(new, old)
                    moved = order[:old] + order[old + 1 :]
                    moved.insert(new, order[old])
                    moves.append(Move(sum(odds[min(old, place), max(old, place)] for place in passed), head, moved))
        return total, sorted(moves)

    @cached_property
    def _pair_weights(self) -> PairWeights:
        return PairWeights(self.weights)


def _order(ranks: list[int], answers: Iterator[list[list[int]]]) -> list[int]:
    """The places of a family's members, from left to right.

    Args:
        ranks: Each member's `lin`. The head is first, and has 0.
        answers: Its next matrix has the family's log-odds; a wide family has one for each member and the head.
    """
    if len(ranks) == 2:  # nearly half of all families
        return [0, 1] if next(answers)[0][1] > 0 else [1, 0]
    order, free = [0], list[int]()
    for member in range(1, len(ranks)):
        (order if ranks[member] else free).append(member)
    order.sort(key=ranks.__getitem__)
    if len(ranks) > WIDEST_FAMILY:
        lead = [matrix[0][1] for matrix in islice(answers, len(ranks))]
        free.sort(key=lambda member: -lead[member])
        return [m for m in free if lead[m] > 0] + order + [m for m in free if lead[m] <= 0]
    # Each free member is inserted at its best place, then once more with all others placed.
    before = next(answers)
    for member in free * 2 if len(free) > 1 else free:
        if member in order:
            order.remove(member)
        place, gain, best, odds = 0, 0, 0, before[member]
        for position, other in enumerate(order, 1):
            gain -= odds[other]
            if gain > best:
                place, best = position, gain
        order.insert(place, member)
    return order


def flatten(families: Sequence[Sequence[Any]], root: int) -> list[Any]:
    """The nodes under `root` from left to right, with any function words among them."""
    order, stack = [], [(root, iter(families[root]))]
    while stack:
        head, members = stack.pop()
        for member in members:
            if member == head or isinstance(member, str) or len(families[member]) == 1:
                order.append(member)
            else:
                stack += (head, members), (member, iter(families[member]))
                break
    return order
