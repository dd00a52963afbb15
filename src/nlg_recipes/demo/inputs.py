"""From what a visitor typed or uploaded to sets of triples and trees, by the command line's readers."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple, TypeVar

from nlg_recipes import InputError, NlgError, Tree, read_entries, read_trees
from nlg_recipes.triples.triple import Entry

MAX_MEGABYTES = 5
MAX_ITEMS = 1000  # sets of triples, or trees

Item = TypeVar("Item")
Source = Literal["Table", "Paste", "File"]

logger = logging.getLogger("nlg_recipes")


class Facts(NamedTuple):
    """The fields that give facts. Those after `file` are options of `read_entries`, with `|` between names."""

    source: Source = "Table"
    table: Sequence[Sequence[str]] = ()
    pasted: str = ""
    file: str | None = None
    subject: str = ""
    columns: str = ""
    exclude: str = ""
    sheet: str = ""
    decimal: str = ""

    def read(self) -> list[Entry]:
        if self.source == "Table":
            return _read_table(self.table)
        read = partial(
            read_entries,
            subject=_names(self.subject),
            columns=_names(self.columns),
            exclude=_names(self.exclude),
            sheet=self.sheet.strip() or None,
            decimal=self.decimal.strip() or None,
        )
        if self.source == "Paste":
            return _read_text(read, self.pasted, "facts")
        if not self.file:
            raise NlgError("choose a file first")
        return _read_file(read, Path(self.file))


def pasted_trees(text: str) -> list[Tree]:
    return _read_text(read_trees, text, "tree")


@contextmanager
def collected_warnings() -> Iterator[list[str]]:
    """Gather what the command line would print as warnings. Other threads serve other visitors, and are ignored."""
    warnings: list[str] = []
    thread = threading.get_ident()

    class Collector(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if record.thread == thread:
                warnings.append(record.getMessage())

    handler = Collector(logging.WARNING)
    logger.addHandler(handler)
    try:
        yield warnings
    finally:
        logger.removeHandler(handler)


def _names(field: str) -> list[str]:
    return [name.strip() for name in field.split("|") if name.strip()]


def _read_table(rows: Sequence[Sequence[str]]) -> list[Entry]:
    filled = {number: tuple(row) for number, row in enumerate(rows, 1) if "".join(row).strip()}
    if not filled:
        raise InputError("table", None, "no triples in it")
    number = None
    try:
        for number in filled:  # each row alone first, so that a message has its number
            next(read_entries([filled[number]]))
        return list(read_entries(list(filled.values())))
    except InputError as error:
        raise InputError("table", number, error.cause) from None


def _read_text(read: Callable[[Path], Iterator[Item]], text: str, name: str) -> list[Item]:
    """By way of a file, so that pasted text is told apart and read just as a file is."""
    with TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(text.encode(errors="replace"))
        return _read_file(read, path)


def _read_file(read: Callable[[Path], Iterator[Item]], path: Path) -> list[Item]:
    """Messages name the file without its folder, which is no business of a visitor's."""
    try:
        if path.stat().st_size > MAX_MEGABYTES * 2**20:
            raise InputError(path.name, None, f"it is over {MAX_MEGABYTES} MB; the command line takes any size")
        items = list(islice(read(path), MAX_ITEMS + 1))
    except InputError as error:
        raise InputError(path.name, error.line, error.cause) from None
    if len(items) > MAX_ITEMS:
        raise InputError(path.name, None, f"it holds over {MAX_ITEMS:,} inputs; the command line takes any number")
    return items
