"""Reading sets of triples from WebNLG XML, JSON lines, `s | p | o` lines or a table, told apart by content."""

import csv
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from typing import Any

from nlg_recipes.errors import InputError
from nlg_recipes.files import PathLike, read_lines, source_name
from nlg_recipes.triples.fields import make_entry, make_triple, split_line
from nlg_recipes.triples.formats.webnlg_xml import scan_xml
from nlg_recipes.triples.triple import Entry, Reference

Item = Entry | InputError
_Lines = Iterable[tuple[int, str]]

_COLUMNS = ("subject", "predicate", "object")
_DELIMITERS = "\t,;|"
_HEADER_WITHIN = 5  # lines, since a title may stand above it
_XML = re.compile(r"\s*<(\?xml|!|benchmark|entries|entry)\b|\s*<!--")
_JSON = re.compile(r'\s*(\{\s*("|\}|$)|\[\s*([\[{"]|$))')


def read_entries(path: PathLike) -> Iterator[Entry]:
    """Stream the sets of triples in a file, or in standard input for `-`. The first bad one raises InputError."""
    for item in scan_entries(path):
        if isinstance(item, InputError):
            raise item
        yield item


def scan_entries(path: PathLike) -> Iterator[Item]:
    """Each set, or the fault in its place. A fault that hides where the sets end is raised."""
    name, lines = source_name(path), enumerate(read_lines(path), 1)
    first = next(((number, line) for number, line in lines if line.strip()), None)
    opening = [first, *islice(lines, _HEADER_WITHIN)] if first else []
    whole: _Lines = chain(opening, lines)
    items: Iterable[Item]
    if not first:
        items = ()
    elif _XML.match(first[1]):
        items = scan_xml(whole, name)
    elif _JSON.match(first[1]):
        items = _json_lines(whole, name)
    elif header := _header(opening):
        items = _table(((n, line) for n, line in whole if n > header[0]), *header[1:], name)
    else:
        items = _blocks(whole, name)
    found = False
    for item in items:
        found = True
        yield item
    if not found:
        raise InputError(name, None, "no triples in it")


def _blocks(lines: _Lines, name: str) -> Iterator[Item]:
    blocks = (block for filled, block in groupby(lines, key=lambda line: bool(line[1].strip())) if filled)
    for count, block in enumerate(blocks, 1):
        try:
            yield make_entry(str(count), ((n, make_triple(split_line(line), name, n)) for n, line in block), name)
        except InputError as error:
            yield error


def _json_lines(lines: _Lines, name: str) -> Iterator[Item]:
    for count, (number, line) in enumerate((line for line in lines if line[1].strip()), 1):
        try:
            yield _json_entry(parse_json(line, name, number), count, name, number)
        except InputError as error:
            yield error


def parse_json(line: str, name: str, number: int) -> Any:
    """A line's value. Numbers with a point keep their spelling, so that 1.50 stays 1.50."""
    try:
        return json.loads(line, parse_float=str)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "too large or too deep")
        raise InputError(name, number, f"broken JSON ({cause}); each line must hold one whole object") from None


def _json_entry(stored: Any, count: int, name: str, number: int) -> Entry:
    stored = {"triples": stored} if isinstance(stored, list) else stored
    if not isinstance(stored, dict) or not isinstance(stored.get("triples"), list):
        raise InputError(name, number, 'expected {"triples": [["subject", "predicate", "object"], ...]}')
    triples = ((number, make_triple(_json_fields(triple), name, number)) for triple in stored["triples"])
    texts = stored.get("references") or []
    texts = [texts] if isinstance(texts, str) else texts
    if not isinstance(texts, list) or not all(isinstance(text, str | None) for text in texts):
        raise InputError(name, number, '"references" must be a list of texts')
    references = [Reference(unicodedata.normalize("NFC", " ".join(text.split()))) for text in texts if text]
    identifier = count if stored.get("id") is None else stored["id"]
    category = stored.get("category") if isinstance(stored.get("category"), str) else None
    return make_entry(str(identifier), triples, name, number, references, category)


def _json_fields(triple: Any) -> Sequence[str]:
    if isinstance(triple, str):
        return split_line(triple)
    if isinstance(triple, dict):
        named = {key.lower(): value for key, value in triple.items()}
        triple = [named[column] for column in _COLUMNS if column in named]
    if not isinstance(triple, list):
        return []
    return [str(value) if type(value) in (str, int) else "" for value in triple]


def _header(lines: _Lines) -> tuple[int, str, list[str]] | None:
    """A table's header: its line, its delimiter and its names."""
    for number, line in lines:
        for delimiter in _DELIMITERS:
            names = [cell.strip().strip('"').lower() for cell in line.split(delimiter)]
            if set(_COLUMNS) <= set(names):
                return number, delimiter, names
    return None


def _table(lines: _Lines, delimiter: str, names: list[str], name: str) -> Iterator[Item]:
    """Rows of one id are a set, wherever they stand. Without that column, blank rows part the sets."""
    sets: dict[str, list[tuple[int, list[str]]]] = {}
    key, parted = "0", True
    for number, cells in _rows(lines, delimiter, len(names), name):
        if not any(cells):
            parted = True
            continue
        if "id" not in names:
            key = str(int(key) + parted)
        else:  # a spreadsheet's merged cell has the id in its first row only
            key = "".join(cells[names.index("id") :][:1]) or (key if sets else "1")
        parted = False
        sets.setdefault(key, []).append((number, cells))

    def fields(number: int, cells: list[str]) -> list[str]:
        if any(cells[len(names) :]) or len(cells) <= max(map(names.index, _COLUMNS)):
            raise InputError(name, number, f"{len(cells)} columns, and the header has {len(names)}")
        return [cells[names.index(column)] for column in _COLUMNS]

    for key, rows in sets.items():
        try:
            yield make_entry(key, ((n, make_triple(fields(n, cells), name, n)) for n, cells in rows), name)
        except InputError as error:
            yield error


def _rows(lines: _Lines, delimiter: str, width: int, name: str) -> Iterator[tuple[int, list[str]]]:
    lines = iter(lines)
    for number, line in lines:
        cells = split_line(line) if delimiter == "|" and width == 3 else line.split(delimiter)
        # Between tabs and bars, a quote opens an RDF literal more often than a quoted cell.
        if delimiter in ",;" or (len(cells) != width and '"' in line):
            rest = (f"{line}\n" for _, line in chain([(number, line)], lines))
            try:
                cells = next(csv.reader(rest, delimiter=delimiter, skipinitialspace=True))
            except csv.Error as error:
                raise InputError(name, number, f"broken table: {error}") from None
            if any("\n" in cell and cell.endswith("\n") for cell in cells[-1:]):
                raise InputError(name, number, "a quote is never closed")
        yield number, [cell.strip() for cell in cells]
