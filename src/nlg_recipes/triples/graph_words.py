"""What the readers ask of a language, to name the things of a graph that have no name."""

from collections.abc import Mapping
from typing import Protocol


class GraphWords(Protocol):
    code: str  # the language tag whose labels and values are preferred
    is_a: str  # the predicate for `rdf:type`
    other_name: str  # the predicate for a second label
    member: str  # the predicate for an item of a list that is nobody's value
    thing: str  # the class of a blank node that has none
    unit_codes: Mapping[str, str]  # the units for schema.org's `unitCode` and QUDT's names

    def role(self, predicate: str, kind: str) -> str | None:
        """The noun for what an object of this class is to its subject, or None if the predicate is a verb."""

    def counted(self, noun: str, number: int, count: int) -> str:
        """The noun for one of `count` alike, which are numbered from 1."""

    def owned(self, owner: str, role: str) -> str:
        """The name of a blank node that belongs to one thing."""

    def unnamed(self, kind: str, number: int = 1, count: int = 1) -> str:
        """The name of a blank node that has only its class, and is one of `count` such."""

    def empty_value(self, after_noun: bool) -> str:
        """A blank node of which nothing is said, as the object of a noun or of a verb."""
