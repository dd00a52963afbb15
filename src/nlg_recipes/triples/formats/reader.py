"""Telling an input's format from its content. Each format has a module of its own."""

import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from nlg_recipes.errors import InputError
from nlg_recipes.files import PathLike
from nlg_recipes.triples.descriptions import graph_entries
from nlg_recipes.triples.fields import Item, or_fault
from nlg_recipes.triples.formats.delimited import delimited_table
from nlg_recipes.triples.formats.documents import document_lines, whole_text
from nlg_recipes.triples.formats.excel import excel_table
from nlg_recipes.triples.formats.json_ld import is_json_ld, parse_json_ld
from nlg_recipes.triples.formats.json_sets import is_set, json_values, members, set_entry
from nlg_recipes.triples.formats.lines import is_comment, scan_lines
from nlg_recipes.triples.formats.options import ReadOptions
from nlg_recipes.triples.formats.rdf import graph_statements, parse_rdf_xml, parse_turtle
from nlg_recipes.triples.formats.records import records_of, records_table
from nlg_recipes.triples.formats.sparql import is_sparql_result, scan_sparql_result
from nlg_recipes.triples.formats.table import HEADER_WITHIN, Table
from nlg_recipes.triples.formats.webnlg_xml import scan_xml
from nlg_recipes.triples.formats.wrappers import unwrapped

_XML = re.compile(r"<(\?xml|!|benchmark|entries|entry|(\w+:)?RDF)\b|<!--|<[\w:]+\s+xmlns")
_JSON = re.compile(r'\{\s*("|\}|$)|\[\s*([\[{"\]]|$)')
_TURTLE = re.compile(
    r"@(prefix|base)\s|(?i:prefix)\s+[\w.-]*:\s*<|(?i:base)\s*<"
    r"|(<[^<>\s]*>|_:[\w.-]+|\[\s*\]?)\s*(<[^<>\s]*>|a\s)[^|]*(\"|[.;,]\s*(#.*)?$)|<\w+:[^<>\s]*>$"
)
_OTHER_FORMATS = [
    (
        re.compile(r"(?i)<(!doctype html|html|script)\b(?!.* \| )"),
        "HTML is not read; save the JSON-LD or the table in it as a file",
    ),
    (re.compile(r"(<\?xml[^>]*>\s*)?<sparql\b"), "a query's result in XML is not read; ask for JSON or CSV"),
    (
        re.compile(r'(?:(?:<[^<>\s]*>|_:\S+|"[^"\n]*"\S*) +){3}<[^<>\s]*> *\.$', re.MULTILINE),
        "N-Quads are not read; save the graph as N-Triples or Turtle",
    ),
]
_FENCE = re.compile(r"```[\w-]*")
_GRAPH_SUFFIXES = {".ttl", ".nt", ".n3", ".turtle"}
_ZIP, _OLD_EXCEL, _PARQUET = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1"


def open_source(source: Any, name: str, options: ReadOptions) -> Table | Iterable[Item]:
    """The table that a file or a program's object holds, or else its sets. Messages call it `name`."""
    if hasattr(source, "namespace_manager"):  # rdflib
        return graph_entries(graph_statements(source, name), name, options)
    if not isinstance(source, str | os.PathLike):
        if isinstance(source, list | dict) and (items := _inner_items(source, options)):
            source = items
        head = source[0] if isinstance(source, list) and source else None
        is_row = options.subject and hasattr(head, "_asdict")
        is_one_set = isinstance(head, tuple) and not is_row and members(source) is not source
        whole = is_one_set or is_json_ld(source) or is_sparql_result(source)
        return _values(enumerate([source] if whole else records_of(source, name), 1), name, options)
    if workbook := _workbook(source, name):
        return excel_table(workbook, name, options)
    options.allow(name, "a file that is no workbook", "subject", "columns", "exclude", "references", "decimal")

    # A Markdown fence is left from copying the data out of a page or a chat.
    rest = ((number, line) for number, line in enumerate(document_lines(source), 1) if not _FENCE.fullmatch(line))
    opening, first = [], ""
    for number, line in rest:
        opening.append((number, line))
        if line.strip() and not is_comment(line):
            first = line.strip()
            break
    if not first:
        return ()
    if _XML.match(first) or _JSON.match(first):  # neither has such comments
        opening = [(number, "") for number, _ in opening[:-1]] + opening[-1:]
    opening += islice(rest, HEADER_WITHIN)
    lines = chain(opening, rest)
    start = "\n".join(line[:500] for _, line in opening).lstrip()
    for pattern, cause in _OTHER_FORMATS:
        if pattern.match(start):
            raise InputError(name, None, cause)
    if _XML.match(first):
        if _is_rdf_xml("\n".join(line for _, line in opening)):
            return graph_entries(parse_rdf_xml(whole_text(lines, name), name), name, options)
        options.allow(name, "WebNLG's XML")
        return scan_xml(lines, name, options.words)
    if _GRAPH_SUFFIXES & {suffix.lower() for suffix in Path(name).suffixes[-2:]} or _is_turtle(first):
        return graph_entries(parse_turtle(whole_text(lines, name), name), name, options)
    if _JSON.match(first):
        return _values(_opened(json_values(opening, rest, name), options), name, options)
    if table := delimited_table(opening, rest, name, options):
        return table
    options.allow(name, "lines of triples")
    return scan_lines(lines, name, options.words)


def _opened(values: Iterator[tuple[int, Any]], options: ReadOptions) -> Iterator[tuple[int, Any]]:
    """The items of each JSON value. The first ones show whether they are wrappers, so that no odd record is one."""
    opening = list(islice(values, 3))
    wrapped = all(_inner_items(value, options) for _, value in opening)
    for number, value in chain(opening, values):
        items = _inner_items(value, options) if wrapped else None
        yield from ((number, item) for item in items or members(value))


def _inner_items(value: Any, options: ReadOptions) -> list[Any] | None:
    return None if is_json_ld(value) or is_sparql_result(value) else unwrapped(value, options.subject)


def _is_rdf_xml(opening: str) -> bool:
    """RDF/XML needs no <rdf:RDF> around it, but it does need namespaces."""
    return bool(re.search(r"<(\w+:)?RDF\b|xmlns", opening)) and not re.search(
        r"<(benchmark|entries|entry)[\s>]", opening
    )


def _is_turtle(line: str) -> bool:
    """Three IRIs between tabs, with no full stop, are a line of a table."""
    return bool(_TURTLE.match(line)) and not (line.count("\t") == 2 and line[-1] not in ".;,")


def _values(values: Iterable[tuple[int, Any]], name: str, options: ReadOptions) -> Table | Iterable[Item]:
    """What JSON or a program holds: a graph, a query's result, sets or rows, as the first sound value shows."""
    values = iter(values)
    opening = list(islice(values, 1))
    if not opening:
        return ()
    if isinstance(first := opening[0][1], InputError) or not is_set(first):  # it may be a bad set among good ones
        opening += islice(values, HEADER_WITHIN)
        sound = [value for _, value in opening if not isinstance(value, InputError)]
        first = next(chain(() if options.subject else filter(is_set, sound), sound), first)
    values = chain(opening, values)
    if is_json_ld(first):
        return graph_entries(parse_json_ld([value for _, value in values], name), name, options)
    if is_sparql_result(first):
        return (item for _, result in values for item in scan_sparql_result(result, name, options))
    if not is_set(first):
        return records_table(values, name)
    options.allow(name, "sets of triples", "references")
    numbered_sets = enumerate(values, 1)
    return (or_fault(set_entry, value, count, name, number, options) for count, (number, value) in numbered_sets)


def _workbook(path: PathLike, name: str) -> IO[bytes] | None:
    """The open file, if it begins as a workbook does. A pipe other than standard input cannot be looked into."""
    if path == "-":
        start = sys.stdin.buffer.peek(4)[:4] if hasattr(sys.stdin.buffer, "peek") else b""
    elif os.access(path, os.R_OK) and Path(path).is_file():
        with Path(path).open("rb") as file:
            start = file.read(4)
    else:
        return None
    if start == _OLD_EXCEL:
        raise InputError(name, None, "an old or encrypted Excel file; save it as .xlsx without a password, or as CSV")
    if start == _PARQUET:
        raise InputError(name, None, "Parquet is not read; save the table as CSV, or pass a DataFrame in Python")
    if start != _ZIP:
        return None
    return io.BytesIO(sys.stdin.buffer.read()) if path == "-" else Path(path).open("rb")
