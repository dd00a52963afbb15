"""The tree that every other module takes."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Literal, NamedTuple

from nlg_recipes.errors import NlgError

Track = Literal["shallow", "deep"]
Kind = Literal["ud", "shallow", "deep"]
Phrase = list[int | str]  # the indices of a head and its dependents from left to right, among added function words

UNEXPRESSED = "_"  # the lemma of a subject that the deep track adds
# `new_tuple(Node, fields)` is several times as fast as `Node(*fields)` or `_replace`, which tells in loops over words.
new_tuple = tuple.__new__
_LEMMA = attrgetter("lemma")


class Node(NamedTuple):
    """A word. As in CoNLL-U, `_` stands for a missing tag or for no features."""

    lemma: str
    upos: str
    xpos: str
    feats: str  # sorted `Name=Value|...`, without `lin` and the ids
    head: int  # the head's place in the tree's nodes, from 1; 0 for the root
    deprel: str
    lin: int = 0  # rank among the head's ordered dependents, negative to its left; 0 for none
    # The answers, which only UD trees and training files have. No model input may depend on them.
    form: str | None = None
    original_id: int | None = None  # the word's place in the sentence, from 1

    @property
    def features(self) -> Mapping[str, str]:
        return parse_feats(self.feats)


class Token(NamedTuple):
    """A word of a sentence, which remembers its node."""

    form: str
    node: Node | None  # None for a word that the model added


@dataclass(frozen=True)
class Tree:
    """A UD tree, whose nodes stand in sentence order, or a shared-task input, whose order means nothing."""

    nodes: tuple[Node, ...]
    kind: Kind
    id: str | None = None
    text: str | None = None  # the natural sentence, which UD trees have
    # The treebank whose conventions it follows, where its tags would suggest another.
    style: str | None = field(default=None, compare=False)

    def __len__(self) -> int:
        return len(self.nodes)

    @cached_property
    def root(self) -> int:
        """The root's index in `nodes`."""
        return [node.head for node in self.nodes].index(0)

    @cached_property
    def children(self) -> list[list[int]]:
        """For each node, the indices of its dependents."""
        children: list[list[int]] = [[] for _ in self.nodes]
        for index, node in enumerate(self.nodes):
            if head := node.head:
                children[head - 1].append(index)
        return children

    @cached_property
    def top_down(self) -> list[int]:
        """The indices with every head before its dependents, so that no walk needs recursion."""
        order, children = [self.root], self.children
        for index in order:
            order += children[index]
        return order

    @cached_property
    def sizes(self) -> list[int]:
        """For each node, the number of nodes in its subtree."""
        nodes, sizes = self.nodes, [1] * len(self.nodes)
        for index in self.top_down[:0:-1]:
            sizes[nodes[index].head - 1] += sizes[index]
        return sizes

    def is_well_formed(self) -> bool:
        """One root, and every node below it. The reader gives no other trees."""
        heads = [node.head for node in self.nodes]
        return heads.count(0) == 1 and min(heads) >= 0 and max(heads) <= len(heads) == len(self.top_down)

    def check(self) -> None:
        """Raise `NlgError` at what the reader would have refused, for a tree that was made in Python."""
        if not self.is_well_formed():
            raise NlgError("not a tree: one node must have the head 0, and every other must descend from it")
        if not all(map(_LEMMA, self.nodes)):
            raise NlgError("a node has an empty lemma")

    @property
    def tokens(self) -> list[str]:
        """The word forms of a UD tree: the reference that is scored."""
        return [node.form or "_" for node in self.nodes]

    def reordered(self, order: Sequence[int]) -> "Tree":
        """The same tree with the nodes at these indices, renumbered; one whose head is absent is the root."""
        place = {old + 1: new for new, old in enumerate(order, 1)}
        nodes = map(self.nodes.__getitem__, order)
        moved = [
            new_tuple(Node, (lemma, upos, xpos, feats, place.get(head, 0), deprel, lin, form, original_id))
            for lemma, upos, xpos, feats, head, deprel, lin, form, original_id in nodes
        ]
        return Tree(tuple(moved), self.kind, self.id, self.text, self.style)

    def relabelled(self, nodes: Iterable[Node], kind: Kind | None = None) -> "Tree":
        """The tree with other nodes that have the same heads, so that it need not work out its shape again."""
        tree = object.__new__(Tree)
        vars(tree).update(vars(self), nodes=tuple(nodes), kind=kind or self.kind)
        return tree

    def shuffled(self, rng: random.Random) -> "Tree":
        return self.reordered(rng.sample(range(len(self)), len(self)))

    def without_answers(self) -> "Tree":
        """The tree as a test file has it: no forms, no positions, no text."""
        nodes = tuple(node._replace(form=None, original_id=None) for node in self.nodes)
        return replace(self, nodes=nodes, text=None)


@lru_cache(maxsize=8192)
def parse_feats(feats: str) -> Mapping[str, str]:
    return {} if feats == "_" else {k: v for k, _, v in (pair.partition("=") for pair in feats.split("|"))}


def join_feats(features: Iterable[tuple[str, str]]) -> str:
    """Features in UD's order, which ignores case."""
    return "|".join(sorted((f"{name}={value}" for name, value in features), key=str.lower)) or "_"
