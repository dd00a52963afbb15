"""Writing a table again with a column of texts, as CSV, TSV or Excel. No cell becomes a formula."""

import csv
import json
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO, Any

from nlg_recipes.errors import InputError, NlgError
from nlg_recipes.files import staged
from nlg_recipes.triples.formats.excel import ExcelCell
from nlg_recipes.triples.formats.options import heading_key
from nlg_recipes.triples.formats.table import Row, Table
from nlg_recipes.triples.statements import bare_text

_EXCEL_ROWS, _EXCEL_CELL_LENGTH = 1_048_576, 32_767
_FORMULA = re.compile(r"\s*[=+\-@]")
_SIGNED_NUMBER = re.compile(r"[+-]?[$€£¥]?\d[\d.,]*%?|-")
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,8})(?:\.(\d{1,6}))?")


def check_output(path: str, table: Table, column: str) -> None:
    """Refuse, before any text is written, what `write_table` could not do or what would lose data."""
    if path != "-" and Path(path).suffix.lower() not in (".csv", ".tsv", ".xlsx"):
        raise NlgError(f"{path}: the table is written as .csv, .tsv or .xlsx, or to - for standard output")
    if Path(path).is_file() and Path(table.name).is_file() and Path(path).samefile(table.name):
        raise NlgError(f"{path} is the input, and its titles and other sheets would be lost; name another file")
    if heading_key(column) in map(heading_key, table.header):
        raise InputError(table.name, None, f"it has a column {column!r} already; name another with --text-column")


def write_table(path: str, table: Table, column: str, texts: Iterable[tuple[Row, str]]) -> None:
    """Stream the rows to a file, which appears only when it is whole.

    Args:
        path: Its suffix picks the format. `-` is standard output, as CSV or as the TSV that was read.
        table: The table that was read.
        column: The heading of the texts.
        texts: Each row with its text.
    """
    rows = chain([[*table.header, column]], _rows(table, len(table.header), texts))
    suffix = Path(path).suffix.lower()
    tabs = suffix == ".tsv" or (path == "-" and table.delimiter == "\t")
    delimiter = "\t" if tabs else ";" if table.delimiter == ";" else ","
    if path == "-":
        _write_delimited(sys.stdout, rows, delimiter)
        return
    with staged(path) as scratch:
        if suffix == ".xlsx":
            _write_workbook(scratch, rows, path)
        else:
            with scratch.open("w", encoding="utf-8", newline="") as file:
                _write_delimited(file, rows, delimiter)


def _rows(table: Table, width: int, texts: Iterable[tuple[Row, str]]) -> Iterator[list[str]]:
    for row, text in texts:
        if len(table.header) > width:
            cause = f"the key {table.header[width]!r} comes after the header was written; give it in the first record"
            raise InputError(table.name, None, cause)
        cells = [cell if isinstance(cell, str) else json.dumps(cell, ensure_ascii=False) for cell in row.cells]
        # The surplus cells of a bad row go after its empty text.
        yield [*cells[:width], *[""] * (width - len(cells)), text, *filter(None, cells[width:])]


def _write_delimited(file: IO[str], rows: Iterable[list[str]], delimiter: str) -> None:
    def inert(cell: str) -> str:
        cell = bare_text(cell) if isinstance(cell, ExcelCell) else cell
        return f"'{cell}" if _FORMULA.match(cell) and not _SIGNED_NUMBER.fullmatch(cell) else cell

    csv.writer(file, delimiter=delimiter, lineterminator="\n").writerows(map(inert, row) for row in rows)


def _write_workbook(scratch: Path, rows: Iterable[list[str]], name: str) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()

    def stored(text: str) -> Any:
        cell = WriteOnlyCell(sheet)
        if isinstance(text, ExcelCell):
            cell.value, cell.number_format = text.value, text.number_format
        elif number := _PLAIN_NUMBER.fullmatch(text):
            cell.value, cell.number_format = float(text), f"0.{'0' * len(number[1])}" if number[1] else "0"
        elif text:
            cell.value = ILLEGAL_CHARACTERS_RE.sub(" ", text)
            cell.data_type = "s"  # or openpyxl would store `=1+1` as a formula
        return cell

    try:
        for number, row in enumerate(rows, 1):
            if number > _EXCEL_ROWS or max(map(len, row)) > _EXCEL_CELL_LENGTH:
                limits = f"{_EXCEL_ROWS:,} rows and {_EXCEL_CELL_LENGTH:,} characters in a cell"
                raise InputError(name, number, f"Excel holds no more than {limits}; write CSV")
            sheet.append(list(map(stored, row)))
    except BaseException:
        sheet.close()  # left open, it would print a traceback when it is collected
        raise
    workbook.save(scratch)
