"""A tree constraint that also charges for leaving the draft, by how sure the draft is.

A model that has seen few trees of a language copies its draft, but cannot tell where the draft was in doubt.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from nlg_recipes.decoding.tree_constraint import TreeConstraint
from nlg_recipes.trees.draft import Draft, Move

# These were chosen on French dev trees.
ORDER_WEIGHT = 0.3  # of the draft's log-probability, beside the model's
FORM_COST = 1.0  # nats, for another form than the draft's
_UNLISTED_COST = 12.0  # the draft's nats, for an order that is none of its moves


class GuidedConstraint(TreeConstraint):
    """A word that opens a phrase pays for the better orders of its family that this rules out.

    Args:
        draft: The draft of a shallow tree.
        moves: Other orders of its families, with their costs.
        forms: For each node, the forms that it may take, each with its token ids.
        end: The id of the end token.
    """

    def __init__(
        self, draft: Draft, moves: Iterable[Move], forms: Sequence[Sequence[tuple[str, list[int]]]], end: int
    ) -> None:
        super().__init__(draft.tree, forms, end)
        self._forms = [form.lower() for form in draft.forms]
        # By head and the members begun so far, the least cost of an order that goes on with each member.
        self._costs: dict[tuple[int, int], dict[int, float]] = {}
        for cost, head, family in [*(Move(0.0, *item) for item in enumerate(draft.families)), *sorted(moves)]:
            begun = 0
            for member in family:
                self._costs.setdefault((head, begun), {}).setdefault(member, cost)
                begun |= 1 << member

    def _between_words(self, cost: float, written: int, last: int, path: Any) -> Any:
        if path:
            cost += FORM_COST * (path[0][1].lower() != self._forms[last])
            cost += ORDER_WEIGHT * self._order_cost(written & ~(1 << last), last)
        return super()._between_words(cost, written, last, path)

    def _order_cost(self, written: int, word: int) -> float:
        total, member, head = 0.0, word, word
        while head >= 0:
            begun = written & 1 << head
            begun |= sum(1 << child for child in self._tree.children[head] if written & self._subtree[child])
            if costs := self._costs.get((head, begun)):
                least = min(costs.values())
                total += min(costs.get(member, least + _UNLISTED_COST) - least, _UNLISTED_COST)
            if begun:
                break
            member, head = head, self._tree.nodes[head].head - 1
        return total
