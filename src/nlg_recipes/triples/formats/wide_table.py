"""Tables in which a row is a set: one column holds its subject, and the others are predicates."""

import logging
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from nlg_recipes.errors import InputError
from nlg_recipes.triples.fields import Item, make_entry, make_triple, or_fault, tidy
from nlg_recipes.triples.formats.cells import DateOrders, DecimalMarks, split_unit, unguarded, with_unit
from nlg_recipes.triples.formats.options import ReadOptions, heading_key
from nlg_recipes.triples.formats.table import SAMPLE_ROWS, Row, Table, joined_headings
from nlg_recipes.triples.iris import KNOWN_PREFIXES, is_iri
from nlg_recipes.triples.statements import literal
from nlg_recipes.triples.triple import Entry, Reference

logger = logging.getLogger(__name__)


class WideTable:
    """A table with the roles of its columns. A column that the options name must be there."""

    def __init__(self, table: Table, options: ReadOptions) -> None:
        self.table = table
        self._texts = table.places(options.references)
        # Of two columns with the subject's heading, as a join leaves them, the second is a fact.
        self._subject = list(
            dict.fromkeys(table.header.index(table.header[at]) for at in table.places(options.subject))
        )
        self._chosen = list(dict.fromkeys(table.places(options.columns)))
        self._skipped = {*self._subject, *self._texts, *table.places(options.exclude)}
        self._id = next((place for place, heading in enumerate(table.header) if heading_key(heading) == "id"), None)
        self._decimal, self._words = options.decimal, options.words
        self._whole: set[str] = set()  # the columns whose `.0` is noise
        # A query service gives the name of `item` in the column `itemLabel`.
        keys = list(map(heading_key, table.header))
        self._labels = {at: keys.index(f"{key}label") for at, key in enumerate(keys) if key and f"{key}label" in keys}
        self._is_query = any(table.header[place].endswith("Label") for place in self._subject)
        if not self._predicates():
            raise InputError(table.name, None, "no column is left to be a predicate")

    def items(self, on_row: Callable[[Row], None] | None = None) -> Iterator[Item]:
        """A set or a fault for each row that is not blank. `on_row` is given the row first."""
        table = self.table
        rows = self._data_rows()
        sample = list(islice(rows, SAMPLE_ROWS))
        if sample and (self._take_headings(sample[0]) or self._take_units(sample[0])):
            del sample[0]
        cells = [fact for row in sample for fact in self._cells(row)]
        self._whole = _floated_columns(cells, len(sample)) if table.delimiter else set()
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

    def _data_rows(self) -> Iterator[Row]:
        last, after_gap = None, False
        for row in self.table.rows:
            if not _is_data(row):
                after_gap = True
            elif not self.table.repeats_header(row):
                if last and after_gap and _looks_like_header(row, last):
                    cause = "this looks like the header of another table, and is read as a row"
                    logger.warning("%s:%d: %s", self.table.name, row.number, cause)
                last, after_gap = row, False
                yield row

    def _take_headings(self, row: Row) -> bool:
        """Whether the row under the header has no subject, and names columns that share a heading above them."""
        header = self.table.header
        if row.fault or len(row.cells) > len(header) or not all(isinstance(cell, str) for cell in row.cells):
            return False
        named = [place for place, cell in enumerate(row.cells) if cell]
        if set(named) & set(self._subject) or not any(not header[place] and place - 1 in named for place in named):
            return False
        header[:] = joined_headings(header, row.cells, self._subject)
        return True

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
                heading = self.table.header[place]
                yield from _flattened(heading.removesuffix("Label") if self._is_query else heading, row.cells[place])

    def _labelled(self, row: Row) -> Row:
        """The row with each IRI and its label as one cell, in the column that the options ask for."""
        cells, wanted = list(row.cells), {*self._subject, *self._predicates()}
        for place, label in self._labels.items():
            if max(place, label) < len(cells) and cells[label] and is_iri(str(cells[place])):
                keeper, other = (label, place) if label in self._subject or place not in wanted else (place, label)
                cells[keeper], cells[other] = cells[label], ""
        return row._replace(cells=cells)

    def _entry(self, row: Row, count: int, marks: DecimalMarks, dates: DateOrders) -> Entry:
        name, header = self.table.name, self.table.header
        row = self._labelled(row) if self._labels else row

        def plain(heading: str, cell: str) -> str:
            cell = cell.removesuffix(".0") if heading in self._whole else cell
            return marks.plain(heading, dates.plain(heading, cell))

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
            facts = [_fact(heading, plain(heading, cell)) for heading, cell in self._cells(row)]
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


def _looks_like_header(row: Row, above: Row) -> bool:
    """Whether the row has no digit, and has words wherever the one above has a number."""
    under_numbers = [
        str(cell) for cell, upper in zip(row.cells, above.cells, strict=False) if cell and str(upper)[:1].isdigit()
    ]
    return bool(under_numbers) and not re.search(r"\d", "".join(map(str, row.cells)))


def _floated_columns(cells: list[tuple[str, str]], rows: int) -> set[str]:
    """The columns of whole numbers that have a gap, which is why pandas saved them as `1990.0`."""
    others = {heading for heading, cell in cells if not re.fullmatch(r"-?\d+\.0", cell)}
    return {heading for heading, count in Counter(heading for heading, _ in cells).items() if count < rows} - others


def _flattened(heading: str, cell: Any) -> Iterator[tuple[str, str]]:
    """A list is several values of its column, and a dict's keys go on from the column's name."""
    if isinstance(cell, str):
        if (cell := unguarded(cell)).strip():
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
    heading = tidy(heading).lstrip("?").rstrip(":*").rstrip() or heading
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
