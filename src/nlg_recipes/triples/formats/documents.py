"""Inputs that must be held whole, graphs and JSON documents, and the limit on their size."""

import io
import json
import os
from collections.abc import Iterator
from pathlib import Path

from nlg_recipes.errors import InputError
from nlg_recipes.files import MAX_LINE_LENGTH, PathLike, clean_line, read_lines
from nlg_recipes.triples.fields import Lines

MAX_DOCUMENT_BYTES = 500_000_000
_JSON_SUFFIXES = (".json", ".jsonld", ".srj")


def document_lines(path: PathLike) -> Iterator[str]:
    """As `read_lines`, but a JSON file may be one line of any length, which is how `json.dump` writes it."""
    file = Path(path)
    if file.suffix.lower() not in _JSON_SUFFIXES or not os.access(file, os.R_OK) or not file.is_file():
        return read_lines(path)
    with file.open("rb") as source:
        start = source.read(MAX_LINE_LENGTH)
    if len(start) < MAX_LINE_LENGTH or b"\n" in start:
        return read_lines(path)
    if file.stat().st_size > MAX_DOCUMENT_BYTES:
        raise _too_large(str(path))
    try:
        return map(clean_line, file.read_text(json.detect_encoding(start)).split("\n"))
    except UnicodeError:
        raise InputError(str(path), None, "not UTF-8 or UTF-16 text; save the file as UTF-8") from None


def whole_text(lines: Lines, name: str) -> str:
    """The lines as one text. A file that is too large is refused unread, and a stream as it passes the limit."""
    text, path = io.StringIO(), Path(name)
    size = path.stat().st_size if path.is_file() else 0
    written = 0
    for number, line in lines:
        if max(size, text.tell()) > MAX_DOCUMENT_BYTES:
            raise _too_large(name)
        text.write("\n" * (number - written - 1) + f"{line}\n")  # a parser's messages must have the file's numbers
        written = number
    return text.getvalue()


def _too_large(name: str) -> InputError:
    limit = f"{MAX_DOCUMENT_BYTES // 10**6} MB"
    return InputError(name, None, f"a graph or a JSON document is read whole, and this is over {limit}; part it")
