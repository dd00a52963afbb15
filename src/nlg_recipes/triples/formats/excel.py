"""Excel workbooks, streamed with openpyxl. A cell is read as its format shows it."""

import datetime
import logging
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache, lru_cache
from itertools import chain, islice
from typing import IO, Any

from nlg_recipes.errors import InputError, first_line
from nlg_recipes.triples.formats.cells import Typed, cell_text
from nlg_recipes.triples.formats.options import ReadOptions, heading_key, listed
from nlg_recipes.triples.formats.table import HEADER_WITHIN, Row, Table, find_header, no_header, with_groups

logger = logging.getLogger(__name__)

MAX_UNPACKED_BYTES = 1_000_000_000
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
# In a number format: a quoted text, an escaped character, a currency, then padding, colours and conditions.
_FORMAT_TOKEN = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|[_*].|\[[^\]]*\]|([#0?][#0?,.]*|\.[#0?]+)|(.)')
_GENERAL = re.compile(r'General((?:"[^"]*"|\\.| )+)', re.IGNORECASE)  # any number, with a unit


class ExcelCell(Typed):
    """A number's or a date's text, with what it takes to write the cell again."""

    value: Any
    number_format: str


def excel_table(file: IO[bytes], name: str, options: ReadOptions) -> Table:
    """The chosen sheet, or else the first visible one that has the header. The table closes `file` at its end."""
    try:
        return _table(file, name, options)
    except BaseException:
        file.close()
        raise


def _table(file: IO[bytes], name: str, options: ReadOptions) -> Table:
    workbook = _open(file, name, results=False)
    # A workbook gives formulas or their results. Only both tell a result that was never stored from an empty cell.
    results = cache(lambda: _open(file, name, results=True))
    sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
    if options.sheet:
        sheets = [sheet for sheet in workbook.worksheets if heading_key(sheet.title) == heading_key(options.sheet)]
        if not sheets:
            raise InputError(name, None, f"no sheet {options.sheet!r}; the sheets are {listed(workbook.sheetnames)}")
    found, openings = [], []
    for sheet in sheets:
        rows = _rows(sheet, results, name)
        openings.append(opening := list(islice(rows, HEADER_WITHIN)))
        if header := find_header(opening, options):
            found.append((sheet.title, with_groups(header, opening, options), chain(opening[header.number :], rows)))
    if not found:
        raise no_header(name, list(chain(*openings)), options)
    (title, headings, below), *others = found
    if others:
        logger.warning("%s: only the sheet %r is read; --sheet picks %s", name, title, listed(t for t, *_ in others))

    def rows_then_close() -> Iterator[Row]:
        with file, closing(workbook):
            for row in below:
                yield row._replace(cells=[*row.cells, *[""] * (len(headings) - len(row.cells))])

    return Table(name, headings, rows_then_close())


def _open(file: IO[bytes], name: str, results: bool) -> Any:
    import openpyxl

    try:
        members = zipfile.ZipFile(file).infolist()
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            raise InputError(name, None, f"the workbook unpacks to over {MAX_UNPACKED_BYTES // 10**6:,} MB")
        if not any(member.filename.startswith("xl/") for member in members):
            raise InputError(name, None, "an archive that is no Excel workbook; save the table as .xlsx or CSV")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which hold no facts
            return openpyxl.load_workbook(file, read_only=True, data_only=results, keep_links=False)
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever zipfile and the XML parser raise
        raise InputError(name, None, f"the workbook is damaged: {first_line(error)}") from None


def _rows(sheet: Any, results: Callable[[], Any], name: str) -> Iterator[Row]:
    number, computed = 0, None
    try:
        merged, carried = _merged_cells(sheet), dict[int, tuple[int, str]]()
        for number, cells in _numbered(sheet):
            fault = None
            if any(cell.data_type == "f" for cell in cells):
                computed = computed or _numbered(results()[sheet.title])
                formulas, cells = cells, next(row for at, row in computed if at == number)
                for formula, cell in zip(formulas, cells, strict=False):
                    if formula.data_type == "f" and cell.value is None and cell.data_type == "n":
                        fault = f"the formula in {formula.coordinate} has no stored result; save the file in Excel"
            texts = list(map(_text, cells))
            # A cell that is merged down a column holds for all its rows.
            carried = {place: kept for place, kept in carried.items() if kept[0] >= number}
            carried |= {place: (last, texts[place]) for place, last in merged.get(number, ()) if place < len(texts)}
            for place, (_, text) in carried.items():
                texts += [""] * (place + 1 - len(texts))
                texts[place] = text
            yield Row(number, texts, fault)
    except InputError:
        raise
    except Exception as error:
        raise InputError(name, number + 1, f"the workbook is damaged: {first_line(error)}") from None


def _numbered(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # some programs state a wrong size, which would cut the table short
    return enumerate(sheet.iter_rows(), 1)


def _merged_cells(sheet: Any) -> dict[int, list[tuple[int, int]]]:
    """For each row, the columns in which a merged cell begins, and its last row. Streaming openpyxl has none."""
    from openpyxl.utils import range_boundaries

    ranges, tail = set(), b""
    with sheet._get_source() as source:
        while block := source.read(2**20):
            ranges.update(_MERGED.findall(tail + block))
            tail = block[-100:]
    merged: dict[int, list[tuple[int, int]]] = {}
    for left, top, _, bottom in (range_boundaries(found.decode()) for found in ranges):
        merged.setdefault(top, []).append((left - 1, bottom))
    return merged


def _text(cell: Any) -> str:
    value = cell.value
    if value is None or cell.data_type == "e":  # #N/A and its kin are no facts
        return ""
    if isinstance(value, str):
        return value.strip()
    number_format = cell.number_format or "General"
    if isinstance(value, datetime.date):
        text = ExcelCell(_date(value, number_format))
    elif type(value) in (int, float):
        text = ExcelCell(_number(value, number_format))
    else:
        text = ExcelCell(cell_text(value))
    text.value, text.number_format = value, number_format
    return text


def _date(value: datetime.date, number_format: str) -> str:
    """In ISO's order, with only the parts that the format shows."""
    letters = set(re.sub(r'"[^"]*"|\[[^\]]*\]|\\.', "", number_format.lower()))
    if "h" in letters:
        timed = isinstance(value, datetime.datetime) and not letters & {"d", "y"}
        return cell_text(value.time() if timed else value)  # type: ignore[attr-defined]
    if "y" in letters and "d" not in letters:
        return f'"{value:%Y-%m}"^^xsd:gYearMonth' if "m" in letters else str(value.year)
    return value.isoformat()[:10]


def _number(value: float, number_format: str) -> str:
    before, digits, after = _format_parts(number_format)
    if not digits:
        general, unit = _GENERAL.fullmatch(number_format), ""
        if general:
            unit = re.sub(r'["\\]', "", general[1]).strip()
        return f"{cell_text(value, whole=True)} {unit}".strip()
    whole, _, fraction = digits.partition(".")
    amount = Decimal(f"{value:.15g}") * (100 if "%" in before + after else 1)
    places = Decimal(1).scaleb(-len(fraction))
    integer, _, decimals = f"{abs(amount).quantize(places, ROUND_HALF_UP, Context(prec=400)):f}".partition(".")
    decimals = decimals.rstrip("0").ljust(fraction.count("0"), "0")
    shown = integer.zfill(whole.count("0")) + f".{decimals}" * bool(decimals)
    before, after = before + " " * before[-1:].isalpha(), " " * (after not in ("", "%")) + after
    return f"{'-' * (amount < 0 and float(shown) > 0)}{before}{shown}{after}"


@lru_cache(maxsize=256)
def _format_parts(number_format: str) -> tuple[str, str, str]:
    """What a format puts before its digits, their pattern, and what comes after. Empty if it is none so simple."""
    parts = ["", "", ""]
    for *texts, digits, other in _FORMAT_TOKEN.findall(number_format):
        if other == ";":  # the later sections only restyle negative numbers and zero
            break
        if (digits and parts[1]) or digits.endswith(","):  # a fraction, an exponent, a telephone number, thousands
            return "", "", ""
        if digits:
            parts[1] = digits
        else:
            parts[2 if parts[1] else 0] += "".join(texts) + other
    return parts[0].strip(), parts[1], parts[2].strip()
