"""Streaming UD, T1 and T2 files, which are told apart by content.

The conllu package reports no line numbers, checks no tree and takes column 2 for the form.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from nlg_recipes.errors import InputError
from nlg_recipes.files import PathLike, clean_line, read_lines, source_name
from nlg_recipes.trees.tree import Kind, Node, Tree, join_feats

MAX_NODES = 10_000

_NOT_A_WORD = re.compile(r"[0-9]+[-.][0-9]+")
_COMMENT = re.compile(r"#\s*(sent_id|text|skipped)\s*=\s*(.*)")
_ALIGNMENT = re.compile(r"id[0-9]+")
_Lines = list[tuple[int, str]]
Block = tuple[dict[str, str], _Lines]  # a tree's comments and lines
_Rows = list[tuple[int, list[str]]]


def read_trees(path: PathLike) -> Iterator[Tree]:
    """Stream the trees of a UD, T1 or T2 file (`-` for standard input); raise `InputError` at a bad one."""
    return _strictly(scan_trees(path))


def parse_trees(text: str) -> list[Tree]:
    """The trees in a string."""
    lines = map(clean_line, re.split(r"\r\n?|\n", text))
    return list(_strictly(_scan(lines, "<string>")))


def scan_trees(path: PathLike) -> Iterator[Tree | InputError]:
    """Like `read_trees`, but a bad tree's error stands in its place, so that a caller can go on."""
    return _scan(read_lines(path), source_name(path))


def scan_blocks(path: PathLike) -> Iterator[Block]:
    """The trees as yet unparsed, which is cheap enough for one process to feed several."""
    return _blocks(read_lines(path))


def parse_block(block: Block, source: str) -> Tree | InputError:
    try:
        return _tree(*block, source)
    except InputError as error:
        return error


def _strictly(items: Iterable[Tree | InputError]) -> Iterator[Tree]:
    for item in items:
        if isinstance(item, InputError):
            raise item
        yield item


def _scan(lines: Iterable[str], source: str) -> Iterator[Tree | InputError]:
    empty = True
    for block in _blocks(lines):
        empty = False
        yield parse_block(block, source)
    if empty:
        raise InputError(source, None, "no trees in it")


def _blocks(lines: Iterable[str]) -> Iterator[Block]:
    comments: dict[str, str] = {}
    block: _Lines = []
    for number, line in enumerate(lines, 1):
        line = line.lstrip()
        if not line:
            if block:
                yield comments, block
                comments, block = {}, []
        elif line[0] == "#":
            if match := _COMMENT.match(line):
                comments[match[1]] = match[2]
        elif len(block) <= 2 * MAX_NODES:  # past that the tree is refused, so its lines need no memory
            block.append((number, line))
    if block:
        yield comments, block


def _tree(comments: dict[str, str], block: _Lines, source: str) -> Tree:
    if comments.get("skipped") == "yes" and len(block) == 1:
        raise InputError(source, block[0][0], "a placeholder for a tree that `nlg convert --skip-invalid` skipped")
    rows = [(number, _columns(line, number, source)) for number, line in block]
    words = [(number, row) for number, row in rows if row[0].isdecimal() or not _NOT_A_WORD.fullmatch(row[0])]
    if not words:
        raise InputError(source, block[0][0], "a sentence without words")
    if len(words) > MAX_NODES or len(rows) > 2 * MAX_NODES:
        raise InputError(source, block[0][0], f"the tree has more than {MAX_NODES:,} nodes")
    kind = _kind(words, len(rows) > len(words), comments.get("text"))
    place = _places(words, source)
    if kind == "ud":
        # Ids, not lines, give a UD sentence its order.
        words.sort(key=lambda word: int(word[1][0]))
        place = _places(words, source)
    nodes = []
    for position, (number, row) in enumerate(words, 1):
        head = place.get(row[6])
        if head is None:
            raise InputError(source, number, f"the head {row[6]!r} is no word of this tree")
        try:
            feats, lin, original_id = _feats(row[5])
        except ValueError as error:
            raise InputError(source, number, str(error)) from None
        if kind == "ud":
            nodes.append(Node(row[2], row[3], row[4], feats, head, row[7], 0, row[1], position))
        else:
            form = None if row[2] == "_" and (original_id is None or kind == "deep") else row[2]
            nodes.append(Node(row[1], row[3], row[4], feats, head, row[7], lin, form, original_id))
    text = (comments.get("text") or _spaced(rows)) if kind == "ud" else None
    tree = Tree(tuple(nodes), kind, comments.get("sent_id") or None, text)
    _check_shape(tree, [number for number, _ in words], source)
    return tree


def _columns(line: str, number: int, source: str) -> list[str]:
    columns = line.split("\t") if "\t" in line else _columns_by_spaces(line)
    if len(columns) != 10:
        raise InputError(source, number, f"expected 10 tab-separated columns, found {len(columns)}")
    if " " in line or "" in columns:
        columns = [column.strip(" ") or "_" for column in columns]
    return columns


def _columns_by_spaces(line: str) -> list[str]:
    """Columns whose tabs an editor turned into spaces. Only columns 2 and 3 can hold spaces themselves."""
    if len(wide := re.split(" {2,}", line)) == 10:
        return wide
    fields = re.split(" +", line)
    if len(fields) > 10 and (match := re.fullmatch(r"\S+ +(.+?)(?: +\S+){7}", line)):
        pair = re.split(" {2,}", match[1])
        if len(pair) == 2:
            return [fields[0], *pair, *fields[-7:]]
    return fields


def _kind(words: _Rows, has_ranges: bool, text: str | None) -> Kind:
    rows = [row for _, row in words]
    annotated = any("lin=" in row[5] or "original_id=" in row[5] for row in rows)
    if not annotated:
        if any(row[2] != "_" for row in rows):
            return "ud"
        # Column 3 is blank in test inputs, and in UD without lemmas, which gives itself away otherwise.
        spells_text = text is not None and "".join(text.split()) == "".join(row[1] for row in rows)
        if has_ranges or spells_text or any(row[8] != "_" or row[9] != "_" for row in rows):
            return "ud"
    capitals = sum(row[7].isupper() for row in rows)
    return "deep" if 2 * capitals > len(rows) else "shallow"


def _places(words: _Rows, source: str) -> dict[str, int]:
    place = {"0": 0}
    for position, (number, row) in enumerate(words, 1):
        if not row[0].isdecimal() or len(row[0]) > 18 or int(row[0]) == 0:
            raise InputError(source, number, f"the id {row[0][:40]!r} is not a number from 1")
        if row[0] in place:
            raise InputError(source, number, f"the id {row[0]} is repeated; is a blank line missing?")
        place[row[0]] = position
    return place


@lru_cache(maxsize=8192)
def _feats(column: str) -> tuple[str, int, int | None]:
    """The features proper, `lin` and `original_id`."""
    if column == "_":
        return "_", 0, None
    features, numbers = [], {}
    for pair in filter(None, column.split("|")):
        name, equals, value = pair.partition("=")
        if not equals:
            raise ValueError(f"the feature {pair!r} is not Name=Value")
        if name in ("lin", "original_id"):
            if not re.fullmatch(r"[+-]?[0-9]{1,9}", value):
                raise ValueError(f"{name} must be a whole number, not {value!r}")
            numbers[name] = int(value)
        elif not _ALIGNMENT.fullmatch(name):
            features.append((name, value))
    return join_feats(features), numbers.get("lin", 0), numbers.get("original_id")


def _spaced(rows: _Rows) -> str:
    """The sentence as its multiword tokens and `SpaceAfter` spell it."""
    pieces, covered = [], 0
    for _, row in rows:
        first, _, last = row[0].partition("-")
        if "." not in first and int(first) > covered:
            covered = int(last or 0)
            pieces.append(row[1] if "SpaceAfter=No" in row[9].split("|") else row[1] + " ")
    return "".join(pieces).rstrip()


def _check_shape(tree: Tree, numbers: list[int], source: str) -> None:
    roots = [number for number, node in zip(numbers, tree.nodes, strict=True) if node.head == 0]
    if not roots:
        raise InputError(source, numbers[0], "the tree has no root (a word with head 0)")
    if len(roots) > 1:
        raise InputError(source, roots[1], f"a second root; the first is on line {roots[0]}")
    if len(tree.top_down) < len(tree):
        index = min(set(range(len(tree))) - set(tree.top_down))
        for _ in tree.nodes:  # so many steps up from a stray word end inside the cycle
            index = tree.nodes[index].head - 1
        raise InputError(source, numbers[index], "the heads form a cycle")
