"""The draft: an order for a tree's words, from pairwise precedence within each family, obeying `lin`."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, permutations, repeat
from typing import Any, NamedTuple

from nlg_recipes.trees.language import TreeLanguage
from nlg_recipes.trees.precedence import LETTERS, Families, as_earlier, as_later, endings, readings
from nlg_recipes.trees.tree import Tree

# Pairs grow with the square of a family; a wider one than this is a list, ordered against its head alone.
WIDEST_FAMILY = 32
_NOTHING: Any = repeat({})
_ZEROS: Any = repeat(0)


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
        families = Families(tree, style, self.language)
        return [self._order(families, head) if kids else [head] for head, kids in enumerate(tree.children)]

    @cached_property
    def relations(self) -> frozenset[str]:
        """The relations that the training trees had."""
        return frozenset(relation.rstrip("<>") for relation in self._tables[0].get("", ()))

    def score(self, draft: Draft) -> tuple[float, list[Move]]:
        """The log-probability of a draft's order, and each other place that `lin` allows one dependent, best first."""
        families, total, moves = Families(draft.tree, draft.style, self.language), 0.0, []
        for head, order in enumerate(draft.families):
            if not 1 < len(order) <= WIDEST_FAMILY:
                continue
            members = [head, *draft.tree.children[head]]
            log_odds, free = self._log_odds(families, head), [i != head and not draft.tree.nodes[i].lin for i in order]
            # For two places in the family, the log-odds that their words stand as they do.
            odds = {
                (a, b): log_odds(members.index(order[a]), members.index(order[b])) / 100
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

    def _order(self, families: Families, head: int) -> list[int]:
        tree = families.tree
        family = [head, *tree.children[head]]
        ranks = [tree.nodes[index].lin for index in family]
        ranks[0] = 0
        chain = sorted((m for m, rank in enumerate(ranks) if rank or not m), key=ranks.__getitem__)
        free = [m for m, rank in enumerate(ranks) if m and not rank]
        if not free:
            return [family[m] for m in chain]
        log_odds = self._log_odds(families, head)
        if len(family) > WIDEST_FAMILY:
            lead = {m: log_odds(m, 0) for m in free}
            free.sort(key=lambda m: -lead[m])
            order = [m for m in free if lead[m] > 0] + chain + [m for m in free if lead[m] <= 0]
        else:
            before = [[0.0] * len(family) for _ in family]
            for a, b in combinations(range(len(family)), 2):
                if a in free or b in free:
                    before[a][b] = log_odds(a, b)
                    before[b][a] = -before[a][b]
            order = _best_insertions(chain, free, before)
        return [family[m] for m in order]

    def _log_odds(self, families: Families, head: int) -> Callable[[int, int], int]:
        """That one member of the family precedes another."""
        members = families.members(head)
        get: Any = dict.get
        tables = list(map(get, self._tables, endings(families.context(head)), _NOTHING))
        rows = [list(map(get, tables, as_earlier(member), _NOTHING)) for member in members]
        keys = list(map(as_later, members))
        return lambda a, b: sum(map(get, rows[a], keys[b], _ZEROS)) - sum(map(get, rows[b], keys[a], _ZEROS))

    @cached_property
    def _tables(self) -> list[Any]:
        """The weights by letter, ending and both properties. It saves spelling out each feature."""
        tables: dict[str, Any] = {letter: {} for letter in LETTERS}
        for feature, weight in self.weights.items():
            for letter, earlier, later, ending in readings(feature):
                tables.setdefault(letter, {}).setdefault(ending, {}).setdefault(earlier, {})[later] = weight
        return [tables[letter] for letter in LETTERS]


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
