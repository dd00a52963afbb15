"""Reading the UD trees that a builder converts."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from nlg_recipes.errors import InputError
from nlg_recipes.trees.deep import to_deep
from nlg_recipes.trees.reader import scan_trees
from nlg_recipes.trees.shallow import to_shallow
from nlg_recipes.trees.tree import Track, Tree

log = logging.getLogger(__name__)

CONVERTERS: dict[Track, Callable[[Tree], Tree]] = {"shallow": to_shallow, "deep": to_deep}
MALFORMED = "malformed tree"
_MAX_WARNINGS = 10


def read_sentences(path: Path, skip_bad: bool, left_out: Counter[str]) -> Iterator[Tree | None]:
    """The UD trees of a file. With `skip_bad`, None stands for a bad one, which is counted."""
    for number, tree in enumerate(scan_trees(path), 1):
        if isinstance(tree, Tree) and tree.kind != "ud":
            tree = InputError(str(path), None, f"tree {number} is a {tree.kind} input, not UD with lemmas")
        if isinstance(tree, Tree):
            yield tree
            continue
        if not skip_bad:
            raise tree
        left_out[MALFORMED] += 1
        if left_out[MALFORMED] <= _MAX_WARNINGS:
            log.warning("Skipping %s", tree)
        yield None
