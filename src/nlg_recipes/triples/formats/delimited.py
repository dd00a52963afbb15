"""Tables as text: parted by commas, semicolons or tabs, or ruled with bars as in Markdown."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from itertools import chain

from nlg_recipes.triples.fields import Lines, split_line
from nlg_recipes.triples.formats.options import ReadOptions, heading_key
from nlg_recipes.triples.formats.ruled import RULE, first_table, ruled_rows
from nlg_recipes.triples.formats.table import Row, Table, filled, find_header, no_header, with_groups

_DELIMITERS = "\t,;|"
_PLAINLY_A_TRIPLE = re.compile(r"[^,;|]+ \| [^,;|]+ \| ")
_SUBJECT_HEADINGS = {"name", "id", "title", "product", "item", "sku"}


def delimited_table(opening: Sequence[tuple[int, str]], rest: Lines, name: str, options: ReadOptions) -> Table | None:
    """The table in these lines, or None if they are `s | p | o` lines without a header.

    Args:
        opening: The first lines, among which the header stands.
        rest: The lines after them.
        name: How messages name the input.
        options: With a subject, the header is the row that has its column.
    """
    is_ruled = any(RULE.fullmatch(line) for _, line in opening)
    readings = {
        mark: list(ruled_rows(opening, markup=is_ruled) if mark == "|" else _csv_rows(opening, mark, None))
        for mark in _DELIMITERS
    }
    headers = {mark: row for mark, rows in readings.items() if (row := find_header(rows, options))}
    if headers:
        delimiter, header = max(headers.items(), key=lambda found: filled(found[1].cells))
        above = [line for number, line in opening if number < header.number]
        if not options.subject and delimiter in "|\t" and _is_triple_lines(above, opening, header):
            return None
        below: Lines = ((number, line) for number, line in chain(opening, rest) if number >= header.number)
        if delimiter == "|":
            as_triples = not options.subject and len(header.cells) == 3
            rows = ruled_rows(first_table(below, name) if is_ruled else below, as_triples, markup=is_ruled)
        else:
            rows = _csv_rows(below, delimiter, len(header.cells))
        next(rows)
        return Table(name, with_groups(header, readings[delimiter], options), rows, delimiter)

    def agreement(mark: str) -> tuple[int, int]:
        widths = Counter(len(row.cells) for row in readings[mark] if filled(row.cells) > 1)
        return max(((count, width) for width, count in widths.items()), default=(0, 0))

    delimiter = max(_DELIMITERS, key=agreement)
    rows_alike, triples = agreement(delimiter)[0], sum(len(split_line(line)) == 3 for _, line in opening)
    if delimiter in ",;":
        is_table = rows_alike > triples and not any(_PLAINLY_A_TRIPLE.match(line) for _, line in opening)
    else:
        is_table = _has_headings(readings[delimiter], opening) or (delimiter == "\t" and rows_alike > 0 and not triples)
    if is_table or options.subject:
        raise no_header(name, readings[delimiter], options)
    return None


def _is_triple_lines(above: list[str], opening: Sequence[tuple[int, str]], header: Row) -> bool:
    """Whether what looks like a header stands below triples, which are no title, or is the triple `s | p | o`."""
    if any(len(fields := split_line(line)) == 3 and all(fields) and line[0] != "#" for line in above):
        return len(header.cells) == 3
    return list(header.cells) == ["s", "p", "o"] and opening[-1][0] == header.number


def _has_headings(rows: Sequence[Row], opening: Sequence[tuple[int, str]]) -> bool:
    """Whether rows that could be triples are a wide table's: ruled, under `name`, or with numbers as predicates."""
    cells = [row.cells for row in rows if filled(row.cells) > 2 and not row.cells[0].startswith("#")]
    if len(cells) < 2:
        return False
    if any(RULE.fullmatch(line) for _, line in opening):
        return True
    if any(" | " in line for _, line in opening) or any(row[0] == cells[0][0] for row in cells[1:]):
        return False
    numbers = sum(not re.search(r"[^\W\d_]", row[1]) for row in cells[1:] if row[1])
    return heading_key(cells[0][0]) in _SUBJECT_HEADINGS or 2 * numbers >= len(cells)


def _csv_rows(lines: Lines, delimiter: str, width: int | None) -> Iterator[Row]:
    """Rows by the rules of CSV. A quote that is never closed spoils its own row, and swallows no other."""
    source = iter(lines)
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while line := (again.popleft() if again else next(source, None)):
            taken.append(line)
            yield f"{line[1]}\n"

    def cells_of(line: str, **dialect: int) -> list[str]:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, **dialect))  # type: ignore[arg-type]

    while True:
        taken.clear()
        try:
            cells = next(csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True), None)
            if cells is None:
                return
            if len(taken) > 1 and width and all(_is_whole_row(line, delimiter, width) for _, line in taken):
                raise csv.Error
        except csv.Error:
            (number, line), *swallowed = taken
            again.extendleft(reversed(swallowed))
            if len(line) > csv.field_size_limit():
                yield Row(number, [], f"the row is over {csv.field_size_limit():,} characters long")
                continue
            # Quotes that close inside a cell are part of its text: "31"(metres), or "Bear" Brekke.
            cells = cells_of(line, quoting=csv.QUOTE_NONE)
            if line.count('"') % 2 and _opens_quote(cells):
                yield Row(number, [cell.strip() for cell in cells], "a quote is never closed")
                continue
            if width and len(cells) > width:
                cells = cells_of(line)
        yield Row(taken[0][0], [cell.strip() for cell in cells])


def _opens_quote(cells: list[str]) -> bool:
    return any(cell.startswith('"') and cell.count('"') % 2 for cell in cells)


def _is_whole_row(line: str, delimiter: str, width: int) -> bool:
    """In prose a space follows a comma, so a line of a long cell does not pass for a row."""
    return len(re.findall(f"{delimiter}(?! )", line)) == width - 1
