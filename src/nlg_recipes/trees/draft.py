"""The draft: an order for a tree's words, from pairwise precedence within each family, obeying `lin`."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from nlg_recipes.trees.precedence import Families, Member, pair_features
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

    def words(self) -> list[int | str]:
        """Nodes and function words from left to right."""
        return flatten(self.phrases, self.tree.root)


@dataclass(frozen=True)
class Drafter:
    """A logistic model of precedence. Its weights are in hundredths, which keeps checkpoints small."""

    weights: dict[str, int]

    def __call__(self, tree: Tree, style: int) -> list[list[int]]:
        """For each node, itself and its dependents from left to right."""
        families = Families(tree, style)
        return [self._order(families, head) if kids else [head] for head, kids in enumerate(tree.children)]

    def _order(self, families: Families, head: int) -> list[int]:
        tree = families.tree
        family = [head, *tree.children[head]]
        ranks = [tree.nodes[index].lin for index in family]
        ranks[0] = 0
        chain = sorted((m for m, rank in enumerate(ranks) if rank or not m), key=ranks.__getitem__)
        free = [m for m, rank in enumerate(ranks) if m and not rank]
        if not free:
            return [family[m] for m in chain]
        members, context = families.members(head), families.context(head)
        if len(family) > WIDEST_FAMILY:
            lead = {m: self._log_odds(members[m], members[0], context) for m in free}
            free.sort(key=lambda m: -lead[m])
            order = [m for m in free if lead[m] > 0] + chain + [m for m in free if lead[m] <= 0]
        else:
            before = [[0.0] * len(family) for _ in family]
            for a, b in combinations(range(len(family)), 2):
                if a in free or b in free:
                    before[a][b] = self._log_odds(members[a], members[b], context)
                    before[b][a] = -before[a][b]
            order = _best_insertions(chain, free, before)
        return [family[m] for m in order]

    def _log_odds(self, a: Member, b: Member, context: tuple[str, str, str, str]) -> int:
        weight = self.weights.get
        pro = sum(filter(None, map(weight, pair_features(a, b, context))))
        return pro - sum(filter(None, map(weight, pair_features(b, a, context))))


def _best_insertions(chain: list[int], free: list[int], before: list[list[float]]) -> list[int]:
    """Insert each free member at its best place in the chain, then once more with all others placed."""
    order = list(chain)
    for member in free * (2 if len(free) > 1 else 1):
        if member in order:
            order.remove(member)
        place, gain, best = 0, 0.0, 0.0
        for position, other in enumerate(order, 1):
            gain += before[other][member]
            if gain > best:
                place, best = position, gain
        order.insert(place, member)
    return order


def flatten(families: Sequence[Sequence[Any]], root: int) -> list[Any]:
    """The nodes under `root` from left to right, with any function words among them."""
    order, stack = [], [(root, False)]
    while stack:
        item, opened = stack.pop()
        if opened or isinstance(item, str) or len(families[item]) == 1:
            order.append(item)
        else:
            stack.extend([(member, member == item) for member in reversed(families[item])])
    return order
