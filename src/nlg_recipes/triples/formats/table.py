"""What all tables share, whether they come from text, a workbook or a program: rows under a header."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, NamedTuple

from nlg_recipes.errors import InputError
from nlg_recipes.triples.formats.cells import split_unit
from nlg_recipes.triples.formats.options import ReadOptions, heading_key, listed

HEADER_WITHIN = 50  # rows, since titles and notes may stand above it
SAMPLE_ROWS = 1000  # read ahead to learn how a column writes its numbers
_ID_COLUMNS = ("id", "setid", "set", "entryid", "entry", "eid", "groupid", "group")
_TRIPLE_HEADERS = [
    ("subject", "predicate", "object"),
    *(("subject", p, o) for p in ("property", "relation", "relationship", "predicate") for o in ("object", "value")),
    *(("entity", p, "value") for p in ("attribute", "property")),
    ("head", "relation", "tail"),
    *(("source", p, "target") for p in ("relation", "relationship")),
    ("subj", "pred", "obj"),
    ("s", "p", "o"),
]


class Row(NamedTuple):
    number: int
    cells: Sequence[Any]  # texts, or in a program's rows also lists and dicts of them
    fault: str | None = None


@dataclass
class Table:
    name: str  # as messages have it
    header: list[str]  # which grows if later records bring new keys
    rows: Iterator[Row]
    delimiter: str | None = None

    def places(self, wanted: Iterable[str]) -> list[int]:
        """Where the columns of these names stand. One name may be several, parted by commas."""
        found = []
        for given in wanted:
            if not (places := find_columns(self.header, given)):
                raise InputError(self.name, None, f"no column {given!r}; the columns are {listed(self.header)}")
            found += places
        return found

    def repeats_header(self, row: Row) -> bool:
        """Tables that were joined, or printed in pages, have their header again."""
        return all(
            isinstance(cell, str) and cell.casefold() == heading.casefold()
            for cell, heading in zip(row.cells, self.header, strict=False)
        ) and len(row.cells) >= len(self.header)


def find_columns(header: Sequence[str], given: str) -> list[int]:
    for spelled in (str, heading_key, lambda heading: heading_key(split_unit(heading)[0])):
        if places := [place for place, heading in enumerate(header) if heading and spelled(heading) == spelled(given)]:
            return places
    parts = [find_columns(header, part.strip()) for part in given.split(",")] if "," in given else []
    return [place for places in parts for place in places] if all(parts) else []


def triple_columns(header: Sequence[str]) -> list[int] | None:
    """Where the subject, the predicate and the object stand, if this is the header of a table of triples."""
    keys = list(map(heading_key, header))
    return next(([*map(keys.index, names)] for names in _TRIPLE_HEADERS if set(names) <= set(keys)), None)


def id_column(header: Sequence[str]) -> int | None:
    """Where a table of triples says which set each belongs to."""
    keys = list(map(heading_key, header))
    return next((keys.index(key) for key in _ID_COLUMNS if key in keys), None)


def filled(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))


def find_header(rows: Sequence[Row], options: ReadOptions) -> Row | None:
    """The first of the widest rows that name the subject's column or, without one, the parts of a triple."""

    def is_header(cells: Sequence[str]) -> bool:
        if options.subject:
            return filled(cells) > 1 and all(find_columns(cells, given) for given in options.subject)
        return bool(triple_columns(cells))

    return max((row for row in rows if is_header(row.cells)), key=lambda row: filled(row.cells), default=None)


def with_groups(header: Row, rows: Sequence[Row], options: ReadOptions) -> list[str]:
    """The headings, each after that of its group if the row above has groups, as years above `Sales` and `Profit`.

    A title stands there too, so the row counts only if it tells equal headings apart or is merged with the header.
    """
    above = next((list(row.cells) for row in rows if row.number == header.number - 1), [])
    named = [heading for heading in header.cells if heading]
    if not options.subject or filled(above) < 2:
        return list(header.cells)
    first = find_columns(header.cells, options.subject[0])[0]
    above += [""] * (len(header.cells) - len(above))
    if len(set(named)) == len(named) and above[first] != header.cells[first]:
        return list(header.cells)
    subject = {place for given in options.subject for place in find_columns(header.cells, given)}
    above = ["" if place in subject else group for place, group in enumerate(above)]
    return joined_headings(above, header.cells, subject)


def joined_headings(groups: Sequence[str], headings: Sequence[str], subject: Container[int]) -> list[str]:
    """Two rows of a header as one. A group's name stands above its first column only."""
    joined, current = [], ""
    for place, (group, heading) in enumerate(zip_longest(groups, headings, fillvalue="")):
        if heading and heading != group and place not in subject:
            current = group or current
            joined.append(_in_group(heading, current) if current else heading)
        else:
            current = ""
            joined.append(heading or group)
    return joined


def _in_group(heading: str, group: str) -> str:
    """A year follows the heading, where it cannot run into the value, and the unit of either comes last."""
    (name, unit), (group, shared_unit) = split_unit(heading), split_unit(group)
    name = f"{name} ({group})" if group.isdecimal() else f"{group} {name}"
    return f"{name} ({unit or shared_unit})" if unit or shared_unit else name


def no_header(name: str, rows: Sequence[Row], options: ReadOptions) -> InputError:
    """The fault of a table whose header does not say what its rows are, with the likeliest header's columns."""
    likeliest = max(rows, key=lambda row: filled(row.cells), default=Row(1, []))
    if not any(likeliest.cells):
        return InputError(name, None, "no triples in it")
    columns = listed(likeliest.cells)
    if options.subject:
        if filled(likeliest.cells) == 1:
            return InputError(name, likeliest.number, f"the table has one column, {columns}, and so no facts")
        absent = [given for given in options.subject if not find_columns(likeliest.cells, given)]
        return InputError(name, likeliest.number, f"no column {listed(absent)}; the columns are {columns}")
    cause = "no header with subject, predicate and object was found; if a row is a set, name its subject's column"
    return InputError(name, likeliest.number, f"{cause} with --subject. The columns are {columns}")
