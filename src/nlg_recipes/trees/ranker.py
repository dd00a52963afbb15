"""An order for a tree's words, from a log-linear model over the whole orders of each family.

`Drafter` judges each pair of words alone. This model also sees which phrases touch, and on which side of their head,
so it can place a phrase between two commas. That matters most where the neural model knows the language little.
"""

import base64
import zlib
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations, permutations
from typing import Any

import numpy as np

from nlg_recipes.trees.draft import Draft, Move
from nlg_recipes.trees.order_features import FamilyFeatures, feature_hashes, rows_of
from nlg_recipes.trees.tree import Tree

# What an order can say of two members: the first precedes the second; it does so on the head's left, or on its right;
# it touches the second on the left, or on the right. Of one member: it is on the left, on the right, first, or last.
FACTS = 5
WIDEST_FAMILY = 16  # a wider one is a list, whose members are ordered against the head alone
UNIT = 0.005  # of a stored weight, in nats
_ALL_ORDERS = 7  # members, up to which every order is tried
_DOUBLE_EXCHANGES = 1500
_MOST_MOVES = 80  # of one family


@dataclass(frozen=True, eq=False)
class FamilyRanker:
    hashes: np.ndarray  # of the features that have weights, ascending
    weights: np.ndarray  # [feature, fact], in `UNIT`s
    relations: frozenset[str]  # those that the training trees had
    question_words: Collection[str]

    def __call__(self, tree: Tree, style: int) -> list[list[int]]:
        """For each node, itself and its dependents from left to right."""
        describe = FamilyFeatures(tree, style, self.question_words)
        return [self._order(tree, describe, head) for head in range(len(tree))]

    def score(self, draft: Draft) -> tuple[float, list[Move]]:
        """The log-probability of a draft's order among the orders near it, and those others, best first."""
        tree, total, moves = draft.tree, 0.0, []
        describe = FamilyFeatures(tree, draft.style, self.question_words)
        for head, family in enumerate(draft.families):
            if 1 < len(family) <= WIDEST_FAMILY:
                members = [head, *tree.children[head]]
                order = np.array([members.index(index) for index in family])
                others, scores = _rivals(order, self._pair_scores(*describe(head)), ranks_of(tree, head))
                costs = scores[0] - scores
                total -= float(np.logaddexp.reduce(-costs))
                best = 1 + costs[1:].argsort(kind="stable")[:_MOST_MOVES]
                found = zip(costs[best].tolist(), np.array(members)[others[best]].tolist(), strict=True)
                moves += [Move(cost, head, other) for cost, other in found]
        return total, sorted(moves)

    def to_json(self) -> dict[str, Any]:
        arrays = {"hash_steps": np.diff(self.hashes, prepend=0).astype("<u4"), "weights": self.weights.T.astype("i1")}
        packed = {name: base64.b64encode(zlib.compress(array.tobytes())).decode() for name, array in arrays.items()}
        return {"relations": sorted(self.relations), **packed}

    @classmethod
    def from_json(cls, stored: dict[str, Any], question_words: Collection[str]) -> "FamilyRanker":
        try:
            steps, weights = (zlib.decompress(base64.b64decode(stored[name])) for name in ("hash_steps", "weights"))
        except zlib.error as error:
            raise ValueError(error) from None
        hashes = np.frombuffer(steps, "<u4").cumsum(dtype=np.uint32)
        table = np.frombuffer(weights, "i1").reshape(FACTS, len(hashes)).T
        return cls(hashes, table, frozenset(stored["relations"]), question_words)

    def _order(self, tree: Tree, describe: FamilyFeatures, head: int) -> list[int]:
        members = [head, *tree.children[head]]
        if len(members) == 1:
            return members
        ranks = ranks_of(tree, head)
        order = np.argsort(ranks, kind="stable")
        if ranks[1:].all():
            pass
        elif len(members) > WIDEST_FAMILY:
            properties, context = describe(head)
            first, alone = properties[:1], np.zeros(len(members), bool)
            lead = self._scores(properties, first, context, alone) - self._scores(first, properties, context, alone)
            is_free = (ranks == 0) & (np.arange(len(members)) > 0)
            order = np.lexsort((ranks, np.where(is_free, -lead[:, 0] - 0.5, 0)))
        else:
            pair_scores = self._pair_scores(*describe(head))
            while True:  # each step gains, so it ends
                others, scores = _rivals(order, pair_scores, ranks)
                order = others[best := scores.argmax()]
                if not best or len(members) <= _ALL_ORDERS:
                    break
        return [members[member] for member in order]

    def _pair_scores(self, properties: np.ndarray, context: np.ndarray) -> np.ndarray:
        """As [earlier member, later member, fact]."""
        return self._scores(properties[:, None], properties[None], context, np.eye(len(properties), dtype=bool))

    def _scores(self, earlier: np.ndarray, later: np.ndarray, context: np.ndarray, same: np.ndarray) -> np.ndarray:
        rows = rows_of(feature_hashes(earlier, later, context, same), self.hashes)
        scores: np.ndarray = np.ones(rows.shape[-1], np.float32) @ self._table.take(rows, axis=0)
        return scores

    @cached_property
    def _table(self) -> np.ndarray:
        """The weights behind a row of zeros. They are whole numbers, so their sums are the same on any processor."""
        return np.concatenate([np.zeros((1, FACTS)), self.weights]).astype(np.float32, order="C")


def ranks_of(tree: Tree, head: int) -> np.ndarray:
    """The `lin` of the head, which is 0, and of its dependents."""
    return np.array([0, *(tree.nodes[child].lin for child in tree.children[head])])


@lru_cache(maxsize=128)
def nearby_orders(size: int, head: int) -> tuple[np.ndarray, np.ndarray]:
    """The orders near 0, 1, 2 ..., which is the first of them, and what each says of its pairs.

    Args:
        size: The number of members. A small family gets every order. A larger one gets each exchange of two adjacent
            runs, and an even sample of the pairs of exchanges.
        head: The head's place.

    Returns:
        The members as [order, place], and truth values as [order, earlier member, later member, fact].
    """
    same = list(range(size))
    if size <= _ALL_ORDERS:
        orders = np.array(list(permutations(same)))
    else:
        once = np.array([same[:a] + same[b:c] + same[a:b] + same[c:] for a, b, c in combinations(range(size + 1), 3)])
        outer, inner = np.divmod(np.arange(_DOUBLE_EXCHANGES) * 7919 % len(once) ** 2, len(once))
        orders = np.unique(np.concatenate([[same], once, once[outer[:, None], once[inner]]]), axis=0)
    places = orders.argsort(axis=1)
    earlier, later, middle = places[:, :, None], places[:, None, :], places[:, head, None, None]
    left, right, touches = later <= middle, earlier >= middle, earlier + 1 == later
    first, last = (earlier == later) & (later == 0), (earlier == later) & (later == size - 1)
    before = earlier <= later
    facts = [earlier < later, before & left, before & right, touches & left | first, touches & right | last]
    return orders, np.stack(facts, axis=-1)


def breaks_lin(facts: np.ndarray, ranks: np.ndarray, head: int) -> np.ndarray:
    """As [..., order], given `nearby_orders`' facts and the members' `lin` as [..., member]."""
    given = (ranks != 0) | (np.arange(ranks.shape[-1]) == head)
    wrong = (ranks[..., :, None] > ranks[..., None, :]) & given[..., :, None] & given[..., None, :]
    precedes = facts[..., 0].reshape(len(facts), -1).astype(np.float32)
    broken: np.ndarray = wrong.reshape(*ranks.shape[:-1], -1) @ precedes.T > 0
    return broken


def _rivals(order: np.ndarray, pair_scores: np.ndarray, ranks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """An order of a family's members and those near it that obey `lin`, with their scores in nats."""
    head = int(order.argmin())
    orders, facts = nearby_orders(len(order), head)
    allowed = ~breaks_lin(facts, ranks[order], head)
    scores = facts[allowed].reshape(-1, pair_scores.size) @ pair_scores[order[:, None], order].ravel()
    return order[orders[allowed]], UNIT * scores.astype(float)
