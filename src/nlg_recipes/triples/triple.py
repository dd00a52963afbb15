"""Triples, and the entries that group them with their texts."""

import re
from dataclasses import dataclass
from typing import NamedTuple

Plan = list[list[int]]  # sentences, each with indices into an entry's triples

_LITERAL = re.compile(r'"(.*)"(?:@[A-Za-z]{2,3}(?:-\w+)*|\^\^\S+| ?(\(.*\)))?', re.DOTALL)
_BARE_SUFFIX = re.compile(r"(?:@en(?:-\w+)*|\^\^(?:<\S+>|\w+:\S+))$")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[0-9][a-z]{2})(?=[A-Z])")
ADDRESS = re.compile(r"(?:\w+://|www\.)\S+|\S+@\S+\.\w+")


class Triple(NamedTuple):
    """A fact, spelled as its source has it."""

    subject: str
    predicate: str
    object: str

    def plain(self) -> "Triple":
        """The fact in ordinary words, which are the same for all of its spellings."""
        return Triple(plain_value(self.subject), plain_predicate(self.predicate), plain_value(self.object))


class Reference(NamedTuple):
    text: str
    sentences: list[list[Triple]] | None = None  # the plan as it was annotated, which may be faulty


@dataclass(frozen=True)
class Entry:
    id: str
    triples: tuple[Triple, ...]
    references: tuple[Reference, ...] = ()
    category: str | None = None

    @property
    def texts(self) -> list[str]:
        return [reference.text for reference in self.references if reference.text]


def plain_value(value: str) -> str:
    """Without quotes, language tag, type or underscores. A unit stays."""
    value = value.strip()
    if literal := _LITERAL.fullmatch(value):
        value = f"{literal[1]} {literal[2] or ''}"
    value = _BARE_SUFFIX.sub("", value.strip()).removeprefix("''").removesuffix("''")
    return value if ADDRESS.fullmatch(value) else " ".join(value.replace("_", " ").split())


def plain_predicate(predicate: str) -> str:
    return _HUMP.sub(" ", plain_value(predicate)).lower()
