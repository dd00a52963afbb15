"""Sets of triples as a program gives them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from nlg_recipes.errors import InputError
from nlg_recipes.triples.fields import make_entry, make_triple
from nlg_recipes.triples.formats.json_sets import triple_fields
from nlg_recipes.triples.graph_words import GraphWords
from nlg_recipes.triples.triple import Entry, Triple

TripleSet = Entry | str | Iterable[Sequence[str] | str]
TripleSets = Iterable[TripleSet]

# Sources are sorted by length within so many triples, which bounds memory and the wait for the first line.
_CHUNK = 2000
_T = TypeVar("_T")


def plain_sets(triple_sets: TripleSets, words: GraphWords) -> Iterator[list[Triple]]:
    """Each set's triples, checked and in plain words."""
    return ([triple.plain() for triple in triples] for triples in checked_sets(triple_sets, words))


def checked_sets(triple_sets: TripleSets, words: GraphWords) -> Iterator[list[Triple]]:
    """Each set's triples, as they are spelled, but with names for any IRIs and blank nodes."""
    for number, given in enumerate([triple_sets] if isinstance(triple_sets, Entry | str) else triple_sets, 1):
        if not isinstance(given, Entry):
            name = f"set {number}"
            items = [line for line in given.splitlines() if line.strip()] if isinstance(given, str) else given
            given = make_entry(
                name, ((n, _triple(item, name, n)) for n, item in enumerate(items, 1)), name, words=words
            )
        yield list(given.triples)


def chunks(items: Iterable[_T], full: int = _CHUNK, weight: Callable[[Any], int] = len) -> Iterator[list[_T]]:
    """Runs of items, each closed as soon as its weights sum to `full`."""
    chunk, size = [], 0
    for item in items:
        chunk.append(item)
        if (size := size + weight(item)) >= full:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _triple(item: Sequence[str] | str, name: str, number: int) -> Triple:
    fields = triple_fields(item, name, number)
    if isinstance(item, str) and len(fields) == 1:
        raise InputError(name, number, f"{item!r} is no triple; give a list of sets, each a list of triples")
    return make_triple(fields, name, number)
