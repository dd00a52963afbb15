"""Cutting the lines of a CoNLL-U file into trees, and a line into its columns, however the file was saved."""

import re
from collections.abc import Iterable, Iterator

from nlg_recipes.errors import InputError

MAX_NODES = 10_000

_COMMENT = re.compile(r"#\s*(sent_id|text|skipped)\s*=\s*(.*)")
_ID = re.compile(r"([0-9]{1,18})([-.][0-9]+)?(?=\s|$)")
_QUOTED = re.compile(r'"((?:[^"]|"")+)"')

Lines = list[tuple[int, str]]  # with their numbers
Block = tuple[dict[str, str], Lines]  # a tree's comments and lines


def blocks(lines: Iterable[str]) -> Iterator[Block]:
    """Each tree's comments and lines. A blank line ends a tree, unless a stray line break made it."""
    comments: dict[str, str] = {}
    block: Lines = []
    blanks = 0  # since the last line of text
    double_spaced = in_text = False
    try:
        for number, raw in enumerate(lines, 1):
            if not blanks and 0 < len(block) <= MAX_NODES and raw[:1].isdecimal():  # most lines: one more word
                block.append((number, raw))
                continue
            if not (line := raw.lstrip()):
                blanks, in_text = blanks + 1, False
                may_go_on = block and (_is_cut_short(block) or (blanks == 1 and (double_spaced or len(block) == 1)))
                if block and not may_go_on:
                    yield comments, block
                    comments, block, double_spaced = {}, [], False
                continue
            if raw[0] == "\t" and block and _is_cut_short(block):  # the rest of a line with a break in a word
                block[-1], blanks = (block[-1][0], _rejoined(block[-1][1], raw)), 0
                continue
            if blanks and block:
                # Windows line ends that were translated twice, CR CR LF, put a blank line after every line.
                double_spaced = blanks == 1 and _follows(block[-1][1], line, double_spaced)
                if not double_spaced:
                    yield comments, block
                    comments, block = {}, []
            blanks = 0
            if line[0] == "#" or line.startswith('"#'):
                match = _COMMENT.match(_unquoted(line))
                if match:
                    comments[match[1]] = match[2]
                in_text = bool(match and match[1] == "text")
            elif in_text and not block and "\t" not in line and not _ID.match(line):  # a break in the sentence's text
                comments["text"] += f" {line}"
            elif len(block) <= 2 * MAX_NODES:  # past that the tree is refused, so its lines need no memory
                block.append((number, line))
    except InputError:
        if block and blanks:  # the tree before an unreadable line is whole
            yield comments, block
        raise
    if block:
        yield comments, block


def _is_cut_short(block: Lines) -> bool:
    """Whether the last line stops in its form or its lemma."""
    line = block[-1][1]
    return line.count("\t") < 3 and ("\t" in line or line.isdecimal())


def _rejoined(start: str, rest: str) -> str:
    """A broken line. Where a word was nothing but a line break, its cell was lost with the trailing blanks."""
    has_tags = rest.count("\t") >= 5
    lost = max(0, 9 - start.count("\t") - rest.count("\t")) if has_tags else 0
    return start + "\t" * min(lost, 2 - start.count("\t")) + rest


def _follows(earlier: str, line: str, double_spaced: bool) -> bool:
    """Whether the ids of two lines run on. Only the first two lines of a tree can show that it is double-spaced."""
    last, following = _ID.match(earlier), _ID.match(line)
    if not (last and following and (double_spaced or last[1] == "1")):
        return False
    in_token = (last[2] or "").startswith("-") or (following[2] or "").startswith(".")
    return int(following[1]) - int(last[1]) in ((0, 1) if in_token else (1,))


def columns(line: str, number: int, source: str) -> list[str]:
    """The ten columns of a word's line, with `_` for an empty one."""
    cells = line.split("\t") if "\t" in line else _cells_by_spaces(line)
    if len(cells) != 10:
        # Empty cells at the end of a line look like trailing blanks, which reading strips.
        has_head = len(cells) in (8, 9) and cells[6].strip(' "').isdecimal()
        if not (has_head or (len(cells) < 10 and re.match(r"[0-9]+[-.][0-9]+\t.", line))):
            cause = f"expected 10 tab-separated columns, found {len(cells)}"
            raise InputError(source, number, cause + "; is there a line break in a word?" * line.isdecimal())
        cells += ["_"] * (10 - len(cells))
    if '"' in line:
        # A spreadsheet quotes all text, or the cells with a separator or a quote in them.
        all_quoted = cells[3].startswith('"')
        cells = [_unquoted(cell) if all_quoted or re.search('[,;"]', cell[1:-1]) else cell for cell in cells]
    if " " in line or "" in cells:
        cells = [cell.strip(" ") or "_" for cell in cells]
    return cells


def _unquoted(cell: str) -> str:
    return match[1].replace('""', '"') if (match := _QUOTED.fullmatch(cell)) else cell


def _cells_by_spaces(line: str) -> list[str]:
    """Columns whose tabs an editor turned into spaces. Only columns 2 and 3 can hold spaces themselves."""
    if len(wide := re.split(" {2,}", line)) == 10:
        return wide
    fields = re.split(" +", line)
    if len(fields) > 10 and (match := re.fullmatch(r"\S+ +(.+?)(?: +\S+){7}", line)):
        pair = re.split(" {2,}", match[1])
        if len(pair) == 2:
            return [fields[0], *pair, *fields[-7:]]
    return fields
