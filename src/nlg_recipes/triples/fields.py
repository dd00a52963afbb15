"""From the fields that a reader found to checked triples and entries."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from nlg_recipes.errors import InputError
from nlg_recipes.triples.triple import Entry, Reference, Triple

MAX_TRIPLES = 1000
MAX_FIELD_LENGTH = 2000
_QUOTED_SUBJECT = re.compile(r'("[^"]*"[^\s|]*)\s*\|(.*)')
_NO_TEXT = re.compile("[\x00\ud800-\udfff]")


def split_line(line: str) -> list[str]:
    """The fields of `s | p | o`. A further bar belongs to the object, or to a subject that is quoted."""
    line = line.strip()
    if line.count("\t") == 2 and line.count("|") < 2:
        return line.split("\t")
    if quoted := _QUOTED_SUBJECT.fullmatch(line):
        return [quoted[1], *quoted[2].split("|", 1)]
    spaced = line.split(" | ", 2)
    return spaced if len(spaced) == 3 else line.split("|", 2)


def make_triple(fields: Sequence[str], source: str, line: int) -> Triple:
    if len(fields) != 3:
        raise InputError(source, line, f"a triple has a subject, a predicate and an object, and this has {len(fields)}")
    for name, field in zip(Triple._fields, fields, strict=True):
        if len(field) > MAX_FIELD_LENGTH:
            raise InputError(source, line, f"the {name} is over {MAX_FIELD_LENGTH:,} characters long")
        if _NO_TEXT.search(field):
            raise InputError(source, line, f"the {name} holds an escape that is no character")
    triple = Triple(*(unicodedata.normalize("NFC", " ".join(field.split())) for field in fields))
    for name, field in zip(Triple._fields, triple.plain(), strict=True):
        if not field:
            raise InputError(source, line, f"the {name} is empty, or is neither text nor a number")
    return triple


def make_entry(
    identifier: str,
    numbered: Iterable[tuple[int, Triple]],
    source: str,
    line: int | None = None,
    references: Iterable[Reference] = (),
    category: str | None = None,
) -> Entry:
    triples: list[Triple] = []
    for number, triple in numbered:
        if len(triples) == MAX_TRIPLES:
            raise InputError(source, number, f"the set has over {MAX_TRIPLES:,} triples; part it into several")
        triples.append(triple)
    if not triples:
        raise InputError(source, line, "the set has no triple")
    return Entry(identifier, tuple(triples), tuple(references), category)
