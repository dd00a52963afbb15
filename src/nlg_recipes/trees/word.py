"""A word of a tree that is being edited. Unlike a `Node` it can change, and it holds its dependents."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from nlg_recipes.trees.labels import base_relation


@dataclass(eq=False)
class Word:
    lemma: str
    upos: str
    deprel: str
    features: dict[str, str] = field(default_factory=dict)
    xpos: str = "_"
    head: "Word | None" = field(default=None, repr=False)
    # The dependents on each side, from left to right. Their order matters only where `lin` records it.
    left: list["Word"] = field(default_factory=list, repr=False)
    right: list["Word"] = field(default_factory=list, repr=False)

    def dependents(self, *relations: str) -> list["Word"]:
        """Those in any of these relations or their subtypes; all of them if no relation is named."""
        words = self.left + self.right
        return [word for word in words if not relations or word.deprel in relations or word.relation in relations]

    @property
    def relation(self) -> str:
        """The relation without its subtype."""
        return base_relation(self.deprel)

    def attach(self, dependent: "Word", before: bool) -> None:
        """Add a dependent at the outer end of one side, but within the punctuation there."""
        side, is_mark = self.left if before else self.right, dependent.deprel == "punct"
        outside_in = side if before else side[::-1]
        marks = 0 if is_mark else next((i for i, word in enumerate(outside_in) if word.deprel != "punct"), len(side))
        side.insert(marks if before else len(side) - marks, dependent)
        dependent.head = self

    def detach(self) -> None:
        if self.head:
            (self.head.left if self in self.head.left else self.head.right).remove(self)
        self.head = None

    def in_order(self) -> Iterator["Word"]:
        """This word and all below it, from left to right."""
        stack = [(self, False)]
        while stack:
            word, opened = stack.pop()
            if opened:
                yield word
            else:
                stack += [(member, member is word) for member in reversed([*word.left, word, *word.right])]
