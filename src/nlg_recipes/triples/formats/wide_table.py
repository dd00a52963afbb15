"""Tables in which a row is a set: one column holds its subject, and the others are predicates."""

import logging
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from nlg_recipes.errors import InputError
from nlg_recipes.triples.fields import Item, make_entry, make_triple, or_fault, tidy
from nlg_recipes.triples.formats.cells import DateOrders, DecimalMarks, split_unit, with_unit
from nlg_recipes.triples.formats.options import ReadOptions, heading_key
from nlg_recipes.triples.formats.table import SAMPLE_ROWS, Row, Table
from nlg_recipes.triples.iris import KNOWN_PREFIXES
from nlg_recipes.triples.statements import literal
from nlg_recipes.triples.triple import Entry, Reference

logger = logging.getLogger(__name__)


class WideTable:
    """A table with the roles of its columns. A column that the options name must be there."""

    def __init__(self, table: Table, options: ReadOptions) -> None:
        self.table = table
        self._subject, self._texts = table.places(options.subject), table.places(options.references)
        self._chosen = list(dict.fromkeys(table.places(options.columns)))
        self._skipped = {*self._subject, *self._texts, *table.places(options.exclude)}
        self._id = next((place for place, heading in enumerate(table.header) if heading_key(heading) == "id"), None)
        self._decimal, self._words = options.decimal, options.words
        if not self._predicates():
            raise InputError(table.name, None, "no column is left to be a predicate")

    def items(self, on_row: Callable[[Row], None] | None = None) -> Iterator[Item]:
        """A set or a fault for each row that is not blank. `on_row` is given the row first."""
        table = self.table
        rows = (row for row in table.rows if _is_data(row) and not table.repeats_header(row))
        sample = list(islice(rows, SAMPLE_ROWS))
        if sample and self._take_units(sample[0]):
            del sample[0]
        cells = [fact for row in sample for fact in self._cells(row)]
        marks, dates = DecimalMarks(cells, self._decimal, table.delimiter == ";"), DateOrders(cells)
        for heading, cell in dates.doubtful.items():
            logger.warning(
                "%s: %s in %r may be day first or month first, and stays as it is", table.name, cell, heading
            )
        for place, heading in enumerate(table.header):
            if (
                not _names_facts(heading)
                and place not in self._skipped
                and not self._chosen
                and any(any(row.cells[place : place + 1]) for row in sample)
            ):
                logger.warning("%s: column %d has no name, and is not read", table.name, place + 1)
        for count, row in enumerate(chain(sample, rows), 1):
            if on_row:
                on_row(row)
            yield or_fault(self._entry, row, count, marks, dates)

    def _take_units(self, row: Row) -> bool:
        """Whether the row under the header has no subject and only units. They then join their headings."""
        header = self.table.header
        units = {place: str(cell).strip("()[]") for place, cell in enumerate(row.cells[: len(header)]) if cell}
        headings = {place: f"{header[place]} ({unit})" for place, unit in units.items()}
        if row.fault or units.keys() & self._subject or not any(split_unit(text)[1] for text in headings.values()):
            return False
        if any(re.match(r"[-+]?\d", unit) for unit in units.values()):
            return False
        for place, heading in headings.items():
            header[place] = header[place] if split_unit(header[place])[1] else heading
        return True

    def _predicates(self) -> list[int]:
        places = self._chosen or range(len(self.table.header))
        return [place for place in places if place not in self._skipped and _names_facts(self.table.header[place])]

    def _cells(self, row: Row) -> Iterator[tuple[str, str]]:
        for place in self._predicates():
            if place < len(row.cells):
                yield from _flattened(self.table.header[place], row.cells[place])

    def _entry(self, row: Row, count: int, marks: DecimalMarks, dates: DateOrders) -> Entry:
        name, header = self.table.name, self.table.header

        def texts(places: list[int]) -> list[str]:
            return [tidy(cell) for at in places if at < len(row.cells) for _, cell in _flattened("", row.cells[at])]

        if row.fault or any(row.cells[len(header) :]):
            cause = row.fault or f"{len(row.cells)} columns, and the header has {len(header)}"
            raise InputError(name, row.number, cause)
        for place in self._subject:
            if place < len(row.cells) and isinstance(cell := row.cells[place], list) and len(cell) > 1:
                raise InputError(name, row.number, f"the subject, {header[place]!r}, is a list; give a record for each")
        if not (subject := " ".join(texts(self._subject))):
            raise InputError(name, row.number, f"the subject, {header[self._subject[0]]!r}, is empty")
        if subject.casefold().rstrip(":") in ("total", "totals", "subtotal", "grand total"):
            logger.warning("%s:%d: this looks like a row of sums, and is read as any other", name, row.number)
        try:
            facts = [
                _fact(heading, marks.plain(heading, dates.plain(heading, cell))) for heading, cell in self._cells(row)
            ]
        except ValueError as error:
            raise InputError(name, row.number, str(error)) from None
        # A row with nothing but its subject is no fault of the table. It gets an empty text and a warning.
        facts = facts or [_fact(header[self._predicates()[0]], "")]
        triples = ((row.number, make_triple([_as_typed(subject), *fact], name, row.number)) for fact in facts)
        identifier = " ".join(texts([] if self._id is None else [self._id])) or str(count)
        return make_entry(identifier, triples, name, row.number, map(Reference, texts(self._texts)), words=self._words)


@lru_cache(maxsize=4096)
def _names_facts(heading: str) -> bool:
    """A column that only counts the rows has no heading, `#`, or the one that pandas makes up for it."""
    return not re.fullmatch(r"|#|Unnamed: \d+|__index_level_\d+__", heading)


def _is_data(row: Row) -> bool:
    comment = bool(row.cells) and str(row.cells[0]).startswith("# ") and not any(row.cells[1:])
    return bool(row.fault) or (any(row.cells) and not comment)


def _flattened(heading: str, cell: Any) -> Iterator[tuple[str, str]]:
    """A list is several values of its column, and a dict's keys go on from the column's name."""
    if isinstance(cell, str):
        if cell.strip():
            yield heading, cell
    elif isinstance(cell, dict):
        for key, member in cell.items():
            yield from _flattened(f"{heading} {key}", member)
    else:
        several = sum(isinstance(member, dict) for member in cell) > 1
        for number, member in enumerate(cell, 1):
            yield from _flattened(f"{heading} {number}" if several else heading, member)


@lru_cache(maxsize=4096)
def _heading(heading: str) -> tuple[str, str, str]:
    """The whole heading as a predicate, the same without its unit, and the unit."""
    heading = tidy(heading).rstrip(":*").rstrip() or heading
    prefix, colon, rest = heading.partition(":")
    if colon and prefix not in KNOWN_PREFIXES and not rest.startswith("//"):
        heading = f"{prefix} {rest.strip()}"  # `size:width` is no prefixed name
    return heading, *split_unit(heading)


def _fact(heading: str, cell: str) -> tuple[str, str]:
    whole, predicate, unit = _heading(heading)
    value = with_unit(tidy(cell), unit) if unit else cell
    return (whole, _as_typed(cell)) if value is None else (predicate, _as_typed(value))


def _as_typed(cell: str) -> str:
    """A cell's backslashes and quotes are its own, and no RDF syntax."""
    return literal(cell) if "\\" in cell or re.fullmatch(r'".*"(?: ?\(.*\))?', cell) else cell
