"""Inputs that must be held whole, graphs and JSON documents, and the limit on their size."""

import io
from pathlib import Path

from nlg_recipes.errors import InputError
from nlg_recipes.triples.fields import Lines

MAX_DOCUMENT_BYTES = 500_000_000


def whole_text(lines: Lines, name: str) -> str:
    """The lines as one text. A file that is too large is refused unread, and a stream as it passes the limit."""
    text, path = io.StringIO(), Path(name)
    size = path.stat().st_size if path.is_file() else 0
    for _, line in lines:
        if max(size, text.tell()) > MAX_DOCUMENT_BYTES:
            limit = f"{MAX_DOCUMENT_BYTES // 10**6} MB"
            raise InputError(name, None, f"a graph or a JSON document is read whole, and this is over {limit}; part it")
        text.write(f"{line}\n")
    return text.getvalue()
