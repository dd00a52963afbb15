"""Reading sets of triples from any input, with English names for what a graph leaves unnamed."""

import os
from collections.abc import Iterator
from typing import Any

from nlg_recipes.errors import InputError
from nlg_recipes.files import PathLike, source_name
from nlg_recipes.languages.en.graph_words import EnglishGraphWords
from nlg_recipes.triples.fields import Item
from nlg_recipes.triples.formats.long_table import scan_long_table
from nlg_recipes.triples.formats.options import Names, ReadOptions
from nlg_recipes.triples.formats.reader import open_source
from nlg_recipes.triples.formats.table import Table
from nlg_recipes.triples.formats.wide_table import WideTable
from nlg_recipes.triples.triple import Entry


def read_entries(
    path: PathLike | Any,
    *,
    subject: Names = None,
    columns: Names = None,
    exclude: Names = None,
    references: Names = None,
    sheet: str | None = None,
    decimal: str | None = None,
) -> Iterator[Entry]:
    """Stream the sets of triples in a file, a table or a graph. The first bad one raises InputError.

    Args:
        path: A file, `-` for standard input, a pandas DataFrame, a `datasets.Dataset`, a list of dicts, a dict of
            columns, or an rdflib Graph.
        subject: For a table whose rows are sets, the column of their subjects; several columns are joined. For a
            graph, the subjects to tell of, by name or IRI.
        columns: The only columns, or a graph's predicates, that give facts.
        exclude: Columns or predicates that give none.
        references: The columns, predicates or JSON keys that hold reference texts.
        sheet: The sheet of a workbook. By default the first that has the header.
        decimal: `,` or `.`, for a table whose numbers leave it open.
    """
    options = {"subject": subject, "columns": columns, "exclude": exclude, "references": references}
    for item in scan_entries(path, sheet=sheet, decimal=decimal, **options):
        if isinstance(item, InputError):
            raise item
        yield item


def scan_entries(path: PathLike | Any, **options: Any) -> Iterator[Item]:
    """Each set, or the fault in its place. A fault that hides where the sets end is raised.

    Takes the arguments of `read_entries`.
    """
    name, chosen = _name(path), ReadOptions.of(EnglishGraphWords(), **options)
    found = open_source(path, name, chosen)
    if isinstance(found, Table):
        found = WideTable(found, chosen).items() if chosen.subject else scan_long_table(found, chosen)
    empty = True
    for item in found:
        empty = False
        yield item
    if empty and isinstance(path, str | os.PathLike):
        raise InputError(name, None, "no triples in it")


def open_wide_table(path: PathLike, **options: Any) -> WideTable:
    """A table whose rows are sets, for a caller that needs the cells too. Takes the arguments of `read_entries`."""
    name, chosen = _name(path), ReadOptions.of(EnglishGraphWords(), **options)
    if not chosen.subject or not isinstance(table := open_source(path, name, chosen), Table):
        raise InputError(name, None, "a text column can be added only to a table that is read with --subject")
    return WideTable(table, chosen)


def _name(source: Any) -> str:
    return source_name(source) if isinstance(source, str | os.PathLike) else f"<{type(source).__name__}>"
