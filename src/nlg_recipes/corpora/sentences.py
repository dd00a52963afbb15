"""Reading the UD trees that a builder converts."""

import logging
import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from nlg_recipes.errors import InputError
from nlg_recipes.trees.deep import to_deep
from nlg_recipes.trees.formats.reader import scan_trees
from nlg_recipes.trees.shallow import to_shallow
from nlg_recipes.trees.tree import Track, Tree

log = logging.getLogger(__name__)

CONVERTERS: dict[Track, Callable[[Tree], Tree]] = {"shallow": to_shallow, "deep": to_deep}
NOT_ONE_TREE = "not parsed as one tree"
_MALFORMED = "malformed tree"
_NO_TREE = re.compile("the tree has no root|a second root|the heads form a cycle")
_MAX_WARNINGS = 10


def read_sentences(
    path: Path, skip_invalid: bool, left_out: Counter[str], automatic: bool = False
) -> Iterator[Tree | None]:
    """The UD trees of a file. With `skip_invalid`, None stands for a bad one, which is counted.

    In `automatic` parses a wrong number of roots or a cycle is the parser's slip, and is always skipped.
    """
    for number, tree in enumerate(scan_trees(path), 1):
        if isinstance(tree, Tree) and tree.kind != "ud":
            tree = InputError(str(path), None, f"tree {number} is a {tree.kind} input, not UD with lemmas")
        if isinstance(tree, Tree):
            yield tree
            continue
        if automatic and _NO_TREE.match(tree.cause):
            left_out[NOT_ONE_TREE] += 1
            yield None
            continue
        if not skip_invalid:
            raise tree
        left_out[_MALFORMED] += 1
        if left_out[_MALFORMED] <= _MAX_WARNINGS:
            log.warning("Skipping %s", tree)
        yield None
