"""Tables with a triple in each row."""

import json
import logging
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain, groupby, islice

from nlg_recipes.errors import InputError
from nlg_recipes.triples.fields import Item, make_entry, make_triple, or_fault, tidy
from nlg_recipes.triples.formats.cells import DecimalMarks, unguarded
from nlg_recipes.triples.formats.options import ReadOptions, heading_key, listed
from nlg_recipes.triples.formats.table import SAMPLE_ROWS, Row, Table, id_column, no_header, triple_columns
from nlg_recipes.triples.triple import Entry, Reference, Triple

logger = logging.getLogger(__name__)


def scan_long_table(table: Table, options: ReadOptions) -> Iterator[Item]:
    """Rows of one id are a set, wherever they stand. Without that column, blank rows part the sets."""
    if not (places := triple_columns(table.header)):
        raise no_header(table.name, [Row(1, table.header)], options)
    options.allow(table.name, "a table of triples", "references", "sheet", "decimal")
    keys = list(map(heading_key, table.header))
    id_place = id_column(table.header)
    category_place = keys.index("category") if "category" in keys else None
    text_places = table.places(options.references)
    read = {*places, *text_places, id_place, category_place}
    if unread := listed(heading for place, heading in enumerate(table.header) if place not in read):
        logger.warning("%s: these columns are not read: %s", table.name, unread)

    rows: Iterator[Row] = (row for row in table.rows if not table.repeats_header(row) and not _is_comment(row))
    marks = None
    # Objects are of all kinds, so a comma counts as a decimal mark only where something speaks for it.
    if options.decimal or table.delimiter == ";":
        sample = list(islice(rows, SAMPLE_ROWS))
        rows = chain(sample, rows)
        cells = ((_cell(row, places[1]), _cell(row, places[2])) for row in sample)
        marks = DecimalMarks(cells, options.decimal, semicolons=True)

    def triple(row: Row) -> Triple:
        # Tabs at the end of a line are lost with its trailing blanks.
        short = len(row.cells) <= max(places[:2] if table.delimiter == "\t" else places)
        if row.fault or short or any(row.cells[len(keys) :]):
            cause = row.fault or f"{len(row.cells)} columns, and the header has {len(keys)}"
            raise InputError(table.name, row.number, cause)
        if not all(isinstance(cell, str) for place, cell in enumerate(row.cells) if place in places):
            raise InputError(table.name, row.number, "a triple is three texts or numbers")
        subject, predicate, value = (_cell(row, place) for place in places)
        try:
            value = marks.plain(predicate, value) if marks else value
        except ValueError as error:
            raise InputError(table.name, row.number, str(error)) from None
        return make_triple([subject, predicate, value], table.name, row.number)

    def entry(key: str, members: Iterable[Row]) -> Entry:
        texts: dict[str, None] = {}
        categories = []

        def triples() -> Iterator[tuple[int, Triple]]:
            for row in members:
                texts.update(dict.fromkeys(tidy(_cell(row, place)) for place in text_places))
                categories.append(_cell(row, category_place))
                yield row.number, triple(row)

        made = make_entry(key, triples(), table.name, words=options.words)
        references = tuple(Reference(text) for text in texts if text)
        return replace(made, references=references, category=next(filter(None, categories), None))

    sets = _between_blank_rows(rows) if id_place is None else _by_id(rows, id_place)
    for key, members in sets:
        yield or_fault(entry, key, members)


def _cell(row: Row, place: int | None) -> str:
    cell = row.cells[place] if place is not None and place < len(row.cells) else ""
    return unguarded(cell) if isinstance(cell, str) else ""


def _is_comment(row: Row) -> bool:
    return _cell(row, 0).startswith("# ")


def _is_filled(row: Row) -> bool:
    return any(row.cells) or bool(row.fault)


def _between_blank_rows(rows: Iterable[Row]) -> Iterator[tuple[str, Iterable[Row]]]:
    blocks = (block for is_filled, block in groupby(rows, _is_filled) if is_filled)
    return ((str(count), block) for count, block in enumerate(blocks, 1))


def _by_id(rows: Iterable[Row], place: int) -> Iterator[tuple[str, Iterable[Row]]]:
    """The last row may belong to the first set, so the rows wait in a temporary database and not in memory."""
    import sqlite3

    def keyed() -> Iterator[tuple[str, str]]:
        key = "1"
        for row in filter(_is_filled, rows):
            key = _cell(row, place) or key  # a spreadsheet's merged cell has the id in its first row only
            yield json.dumps(key), json.dumps(row)

    with closing(sqlite3.connect("", check_same_thread=False)) as database:
        database.execute("CREATE TABLE waiting (key, stored)")
        database.executemany("INSERT INTO waiting VALUES (?, ?)", keyed())
        ordered = database.execute("SELECT key, stored FROM waiting ORDER BY min(rowid) OVER (PARTITION BY key), rowid")
        for key, members in groupby(ordered, lambda pair: pair[0]):
            yield json.loads(key), (Row(*json.loads(stored)) for _, stored in members)
