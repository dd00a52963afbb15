"""From the fields that a reader found to checked triples and entries."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from nlg_recipes.errors import InputError
from nlg_recipes.triples.graph_words import GraphWords
from nlg_recipes.triples.naming import named_set
from nlg_recipes.triples.triple import Entry, Reference, Triple

MAX_TRIPLES = 1000
MAX_FIELD_LENGTH = 2000

Item = Entry | InputError  # a set, or the fault that stands in its place
Lines = Iterable[tuple[int, str]]  # with their numbers, from 1

_QUOTED_SUBJECT = re.compile(r'("[^"]*"[^\s|]*)\s*\|(.*)')
_NO_TEXT = re.compile("[\x00\ud800-\udfff]")
_WORDLESS = re.compile(r"""[\s_]*|"[\s_]*"(?:@[\w-]+|\^\^\S+)?|''''""")
_T = TypeVar("_T")


def or_fault(make: Callable[..., _T], *arguments: Any) -> _T | InputError:
    """What `make` returns, or the fault that it raises, so that the items after a bad one are still read."""
    try:
        return make(*arguments)
    except InputError as error:
        return error


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


def split_line(line: str) -> list[str]:
    """The fields of `s | p | o`. A further bar belongs to the object, or to a subject that is quoted."""
    line = line.strip()
    if line.count("\t") == 2 and line.count("|") < 2:
        return line.split("\t")
    if line.endswith("|") and line.count("|") > 2 + line.startswith("|"):  # ruled like a table
        line = line.removeprefix("|").removesuffix("|").strip()
    if quoted := _QUOTED_SUBJECT.fullmatch(line):
        return [quoted[1], *quoted[2].split("|", 1)]
    spaced = line.split(" | ", 2)
    return spaced if len(spaced) == 3 else line.split("|", 2)


def make_triple(fields: Sequence[str], source: str, line: int | None) -> Triple:
    """A triple of tidy fields. Its object may be empty, which is a fact that is not known."""
    if len(fields) != 3:
        raise InputError(source, line, f"a triple has a subject, a predicate and an object, and this has {len(fields)}")
    for name, field in zip(Triple._fields, fields, strict=True):
        if len(field) > MAX_FIELD_LENGTH:
            part = f"value of {fields[1][:40].strip()!r}" if name == "object" else name
            raise InputError(source, line, f"the {part} is over {MAX_FIELD_LENGTH:,} characters long")
        if _NO_TEXT.search(field):
            raise InputError(source, line, f"the {name} holds an escape that is no character")
        if name != "object" and _WORDLESS.fullmatch(field):
            raise InputError(source, line, f"the {name} is empty")
    return Triple(*map(tidy, fields))


def make_entry(
    identifier: str,
    numbered: Iterable[tuple[int | None, Triple]],
    source: str,
    line: int | None = None,
    references: Iterable[Reference] = (),
    category: str | None = None,
    *,
    words: GraphWords | None,
) -> Entry:
    """A set within the limits, with names in place of its IRIs and blank nodes.

    Args:
        identifier: The set's id.
        numbered: Its triples, each with its line. None is taken after the one that passes the limit.
        source: How messages name the input.
        line: Where the set begins.
        references: Its texts.
        category: WebNLG's category.
        words: The language of those names, or None if the triples have them already.
    """
    triples: list[Triple] = []
    for number, triple in numbered:
        if len(triples) == MAX_TRIPLES:
            raise too_many_triples(source, number)
        triples.append(triple)
    if not triples:
        raise InputError(source, line, "the set has no triple")
    return Entry(identifier, tuple(named_set(triples, words) if words else triples), tuple(references), category)


def checked_entry(
    identifier: str, triples: Iterable[Triple], source: str, line: int | None, references: Iterable[Reference] = ()
) -> Entry:
    """A set of triples that were named from a graph, and have yet to be checked."""
    numbered = ((line, make_triple(triple, source, line)) for triple in triples)
    return make_entry(identifier, numbered, source, line, references, words=None)


def too_many_triples(source: str, line: int | None) -> InputError:
    return InputError(source, line, f"the set has over {MAX_TRIPLES:,} triples; part it into several")
