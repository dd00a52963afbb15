"""Inputs that must be held whole, graphs and JSON documents, and the limit on their size."""

import io
from collections.abc import Iterator
from pathlib import Path

from nlg_recipes.errors import InputError
from nlg_recipes.files import MAX_LINE_LENGTH, PathLike, read_lines, source_name
from nlg_recipes.triples.fields import Lines

MAX_DOCUMENT_BYTES = 500_000_000


def document_lines(path: PathLike) -> Iterator[str]:
    """As `read_lines`, but JSON may be one long line, which is how `json.dump` and web services write it."""

    def longest(start: str) -> int:
        if not start.lstrip().startswith(("[", "{")):
            return MAX_LINE_LENGTH
        if Path(path).is_file() and Path(path).stat().st_size > MAX_DOCUMENT_BYTES:
            raise _too_large(source_name(path))
        return MAX_DOCUMENT_BYTES

    return read_lines(path, longest)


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
