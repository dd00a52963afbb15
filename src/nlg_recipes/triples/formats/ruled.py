"""Tables that are ruled with bars: Markdown's, and those that a database's shell prints."""

import logging
import re
from collections.abc import Iterator
from itertools import chain, pairwise

from nlg_recipes.triples.fields import Lines, split_line
from nlg_recipes.triples.formats.table import Row

logger = logging.getLogger(__name__)

RULE = re.compile(r"\s*[|+]?(?:\s*:?-{2,}:?\s*[|+])+(?:\s*:?-{2,}:?\s*)?|\s*\|(?:\s*:?-+:?\s*\|)+")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|`)(?=[^\s*`])([^*`]+)(?<=\S)\1(?![\w*])")
_LINK = re.compile(r"!?\[([^\[\]]+)\]\([^()\s]*(?:\([^()\s]*\))?\)")
_BREAK = re.compile(r"\s*<br ?/?>\s*")


def ruled_rows(lines: Lines, as_triples: bool = False, markup: bool = False) -> Iterator[Row]:
    """A row for each line that is no rule.

    Args:
        lines: The table's lines.
        as_triples: Whether a third bar belongs to the object, as it does in `s | p | o` lines.
        markup: Whether the cells are Markdown, of which only the text is read.
    """
    split = split_line if as_triples else _cells
    for number, line in lines:
        if not RULE.fullmatch(line):
            cells = [cell.strip().replace("\\|", "|") for cell in split(line)]
            yield Row(number, list(map(_without_markup, cells)) if markup else cells)


def first_table(lines: Lines, name: str) -> Lines:
    """The lines from a header on, without the page's prose, and up to a table that has another header."""
    header: list[str] = []
    after_gap = False
    for (number, line), (_, following) in pairwise(chain(lines, [(0, "")])):
        if "|" not in line:
            if not RULE.fullmatch(line):
                after_gap = True
                yield number, ""
            continue
        if not header:
            header = _cells(line.replace(" ", ""))
        elif after_gap and RULE.fullmatch(following) and _cells(line.replace(" ", "")) != header:
            logger.warning("%s:%d: another table begins here, and is not read", name, number)
            return
        after_gap = False
        yield number, line


def _cells(line: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", line.strip())
    return cells[1 : -1 if not cells[-1] else None] if len(cells) > 1 and not cells[0] else cells


def _without_markup(cell: str) -> str:
    return _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", _BREAK.sub(" ", cell))).strip()
