"""Streaming UD, T1 and T2 files, which are told apart by content.

The conllu package reports no line numbers, checks no tree and takes column 2 for the form.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from sys import intern

from nlg_recipes.errors import InputError
from nlg_recipes.files import PathLike, clean_line, read_lines, source_name
from nlg_recipes.trees.formats.blocks import MAX_NODES, Block, Lines, blocks, columns
from nlg_recipes.trees.labels import DEEP_RELATIONS, RELATIONS
from nlg_recipes.trees.tree import Kind, Node, Tree, join_feats, new_tuple

_NOT_A_WORD = re.compile(r"[0-9]+[-.][0-9]+")
_UD_IN_CAPITALS = {relation.upper() for relation in RELATIONS} - DEEP_RELATIONS
_ALIGNMENT = re.compile(r"id[0-9]+")
Rows = list[tuple[int, list[str]]]  # the ten columns of each line, with its number


def read_trees(path: PathLike) -> Iterator[Tree]:
    """Stream the trees of a file, and raise `InputError` at a bad one.

    Args:
        path: A UD, T1 or T2 file in CoNLL-U, or `-` for standard input.
    """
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
    return blocks(read_lines(path))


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
    for block in blocks(lines):
        empty = False
        yield parse_block(block, source)
    if empty:
        raise InputError(source, None, "no trees in it")


def _tree(comments: dict[str, str], block: Lines, source: str) -> Tree:
    if comments.get("skipped") == "yes" and len(block) == 1:
        raise InputError(source, block[0][0], "a placeholder for a tree that `nlg convert --skip-invalid` skipped")
    return tree_of_rows([(number, columns(line, number, source)) for number, line in block], comments, source)


def tree_of_rows(rows: Rows, comments: dict[str, str], source: str, kind: Kind | None = None) -> Tree:
    """The checked tree of a sentence's rows. Without a `kind`, their content tells it."""
    words = [(number, row) for number, row in rows if row[0].isdecimal() or not _NOT_A_WORD.fullmatch(row[0])]
    if not words:
        raise InputError(source, rows[0][0], "a sentence without words")
    if len(words) > MAX_NODES or len(rows) > 2 * MAX_NODES:
        raise InputError(source, rows[0][0], f"the tree has more than {MAX_NODES:,} nodes")
    kind = kind or _kind(words, len(rows) > len(words), comments.get("text"))
    ids, place = _usual_places(len(words))
    if [row[0] for _, row in words] != ids:
        place = _places(words, source)
        if kind == "ud":
            # Ids, not lines, give a UD sentence its order.
            words.sort(key=lambda word: int(word[1][0]))
            place = _places(words, source)
    # `ROOT` among relations in lower case is spaCy's, and tells that the others may be too.
    spacy_root = "ROOT" if kind == "ud" and any(row[7].islower() for _, row in words) else None
    nodes = []
    for position, (number, row) in enumerate(words, 1):
        head = place.get(row[6])
        if head is None:
            raise InputError(source, number, f"the head {row[6]!r} is no word of this tree")
        try:
            upos, xpos, deprel, feats, lin, original_id = _labels(row[3], row[4], row[5], row[7])
        except ValueError as error:
            raise InputError(source, number, str(error)) from None
        if kind == "deep" or row[7] == spacy_root:
            deprel = row[7]
        if kind == "ud":
            nodes.append(new_tuple(Node, (row[2], upos, xpos, feats, head, deprel, 0, row[1], position)))
        else:
            form = None if row[2] == "_" and (original_id is None or kind == "deep") else row[2]
            nodes.append(new_tuple(Node, (row[1], upos, xpos, feats, head, deprel, lin, form, original_id)))
    text = (comments.get("text") or _spaced(rows)) if kind == "ud" else None
    tree = Tree(tuple(nodes), kind, comments.get("sent_id") or None, text)
    _check_shape(tree, [number for number, _ in words], source)
    if blank := {index for index, (_, row) in enumerate(words) if not row[1].isalnum() and _is_whitespace(row)}:
        if len(blank) == len(words):
            raise InputError(source, rows[0][0], "a sentence without words")
        return _without(tree, blank)
    return tree


def _is_whitespace(row: list[str]) -> bool:
    """spaCy makes a token of a second space or a line break."""
    return row[1].isspace() or (row[1] == "_" and (row[3] == "SPACE" or row[4] == "_SP"))


def _without(tree: Tree, dropped: set[int]) -> Tree:
    """The tree without some nodes, whose dependents go to their heads. A dropped root leaves its place to a word."""
    nodes = list(tree.nodes)
    root = next(index for index in tree.top_down if index not in dropped)
    nodes[root] = nodes[root]._replace(head=0, deprel=tree.nodes[tree.root].deprel)
    for index in tree.top_down[1:]:
        if (head := nodes[index].head - 1) in dropped:
            nodes[index] = nodes[index]._replace(head=nodes[head].head or root + 1)
    tree = replace(tree, nodes=tuple(nodes)).reordered([index for index in range(len(tree)) if index not in dropped])
    if tree.kind != "ud":
        return tree
    return replace(tree, nodes=tuple(node._replace(original_id=place) for place, node in enumerate(tree.nodes, 1)))


def _kind(words: Rows, has_ranges: bool, text: str | None) -> Kind:
    rows = [row for _, row in words]
    feats = " ".join([row[5] for row in rows])
    if "lin=" not in feats and "original_id=" not in feats:
        if any(row[2] != "_" for row in rows):
            return "ud"
        # Column 3 is blank in test inputs, and in UD without lemmas, which gives itself away otherwise.
        spells_text = text is not None and "".join(text.split()) == "".join(row[1] for row in rows)
        if has_ranges or spells_text or any(row[8] != "_" or row[9] != "_" for row in rows):
            return "ud"
    capitals = sum(row[7].isupper() for row in rows)
    is_deep = 2 * capitals > len(rows) and not any(row[7] in _UD_IN_CAPITALS for row in rows)
    return "deep" if is_deep else "shallow"


@lru_cache(maxsize=128)
def _usual_places(count: int) -> tuple[list[str], dict[str, int]]:
    """The ids from 1 to `count`, and what `_places` gives for them."""
    return list(map(str, range(1, count + 1))), {str(place): place for place in range(count + 1)}


def _places(words: Rows, source: str) -> dict[str, int]:
    place = {"0": 0}
    for position, (number, row) in enumerate(words, 1):
        if not row[0].isdecimal() or len(row[0]) > 18 or int(row[0]) == 0:
            raise InputError(source, number, f"the id {row[0][:40]!r} is not a number from 1")
        if row[0] in place:
            raise InputError(source, number, f"the id {row[0]} is repeated; is a blank line missing?")
        place[row[0]] = position
    return place


@lru_cache(maxsize=8192)
def _labels(upos: str, xpos: str, feats: str, deprel: str) -> tuple[str, str, str, str, int, int | None]:
    """A word's labels, then what `_feats` gives. Words share the strings, which makes later look-ups faster."""
    return intern(upos.upper()), intern(xpos), intern(deprel.lower()), *_feats(feats)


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


def _spaced(rows: Rows) -> str:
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
