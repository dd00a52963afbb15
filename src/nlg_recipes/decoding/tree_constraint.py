"""What a shallow sentence may go on with: each node exactly once, in one of its forms, obeying `lin`.

Sets of nodes are bit masks. The same tokens can stand for different nodes (two `the`, or `a` as a
word and as the start of `apt`), so a state holds every reading of the tokens so far. Any reading
can be finished, and so the search never meets a dead end.
"""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from nlg_recipes.trees.tree import Tree

# The cost, in nats, of leaving a phrase unfinished, which a non-projective order must do.
JUMP_COST = 2.0
# What a word still to be written is expected to cost. It makes hypotheses of different lengths comparable.
WORD_COST = 3 / 32  # exact in binary, so that readings of equal cost stay equal
_MOST_READINGS = 12

Word = tuple[int, str]  # a node and its form
_Path = tuple[Word, "_Path"] | None


@dataclass(eq=False, slots=True)
class _Trie:
    below: dict[int, "_Trie"] = field(default_factory=dict)
    nodes: int = 0  # those with a form that passes through here
    ends: dict[int, str] = field(default_factory=dict)


class _Reading(NamedTuple):
    cost: float
    written: int
    near: int  # the nodes that can come next in a projective order
    ready: int  # the nodes that `lin` lets come next
    trie: _Trie
    path: _Path


State = list[_Reading]


class TreeConstraint:
    """A `Constraint` for the beam search.

    Args:
        tree: A shallow tree.
        forms: For each node, the forms that it may take, each with its token ids.
        end: The id of the end token.
    """

    def __init__(self, tree: Tree, forms: Sequence[Sequence[tuple[str, list[int]]]], end: int) -> None:
        self._tree, self._end, self._all = tree, end, (1 << len(tree)) - 1
        self._root = _Trie()
        self.vocabulary = {token for options in forms for _, ids in options for token in ids}
        for index, options in enumerate(forms):
            for form, ids in options:
                trie = self._root
                for token in ids:
                    trie = trie.below.setdefault(token, _Trie())
                    trie.nodes |= 1 << index
                trie.ends.setdefault(index, form)
        self._subtree = [1 << index for index in range(len(tree))]
        for index in reversed(tree.top_down[1:]):
            self._subtree[tree.nodes[index].head - 1] |= self._subtree[index]
        # What must be written before a node, and the part of that which comes from its head's family.
        self._needs, self._phrase_needs = [0] * len(tree), [0] * len(tree)
        for head, children in enumerate(tree.children):
            ranked = sorted([(0, head)] + [(lin, c) for c in children if (lin := tree.nodes[c].lin)])
            earlier = 0
            for _, member in ranked:
                self._needs[member] |= earlier
                if member != head:
                    self._phrase_needs[member] = earlier
                earlier |= 1 << member
        self._ordered = [(1 << i, needs) for i, needs in enumerate(self._needs) if needs]
        self._ordered_phrases = [(self._subtree[i], n) for i, n in enumerate(self._phrase_needs) if n]

    def start(self) -> State:
        return [self._between_words(WORD_COST * len(self._tree), 0, self._tree.root, None)]

    def options(self, state: State) -> dict[int, float]:
        """The tokens that can follow, each with the least cost of a reading that allows it."""
        costs: dict[int, float] = {}
        # Readings that differ only in which `the` they have used are many, and need but one walk through the trie.
        alike: dict[tuple[_Trie, float], tuple[int, int]] = {}
        for cost, written, near, ready, trie, _ in state:
            if written == self._all:
                costs.setdefault(self._end, cost)
            others_near, others_ready = alike.get((trie, cost), (0, 0))
            alike[trie, cost] = near | others_near, ready | others_ready
        for (trie, cost), (near, ready) in alike.items():
            allowed = [(token, below.nodes) for token, below in trie.below.items() if below.nodes & ready]
            found = {token: cost if nodes & near else cost + JUMP_COST for token, nodes in allowed}
            if costs:
                costs.update({token: cost for token, cost in found.items() if cost < costs.get(token, math.inf)})
            else:
                costs = found
        return costs

    def advance(self, state: State, token: int) -> State:
        readings: dict[tuple[int, int, int], _Reading] = {}
        for reading in sorted(self._successors(state, token), key=lambda reading: reading.cost):
            readings.setdefault((reading.written, reading.near, id(reading.trie)), reading)
        return list(readings.values())[:_MOST_READINGS]

    @staticmethod
    def progress(state: State) -> Hashable:
        """The nodes that the best reading has written, and how far it is into the next."""
        return state[0].written, state[0].trie

    def words(self, state: State) -> list[Word]:
        """The sentence of a state that allows the end token."""
        path, words = next(reading.path for reading in state if reading.written == self._all), []
        while path:
            word, path = path
            words.append(word)
        return words[::-1]

    def _successors(self, state: State, token: int) -> Iterator[_Reading]:
        for reading in state:
            trie = reading.trie.below.get(token)
            if trie is None:
                continue
            if any(longer.nodes & reading.ready for longer in trie.below.values()):
                yield reading._replace(trie=trie)
            for index, form in trie.ends.items():
                if reading.ready >> index & 1:
                    cost = reading.cost if reading.near >> index & 1 else reading.cost + JUMP_COST
                    path = ((index, form), reading.path)
                    yield self._between_words(cost - WORD_COST, reading.written | 1 << index, index, path)

    def _between_words(self, cost: float, written: int, last: int, path: _Path) -> _Reading:
        left = ready = self._all & ~written
        for bit, needs in self._ordered:
            if needs & left:
                ready &= ~bit
        # The smallest unfinished phrase around the last word is the one to go on with.
        while not self._subtree[last] & left and last != self._tree.root:
            last = self._tree.nodes[last].head - 1
        near = ready & self._subtree[last]
        for phrase, needs in self._ordered_phrases:
            if needs & left and not phrase & written:
                near &= ~phrase
        return _Reading(cost, written, near, ready, self._root, path)
