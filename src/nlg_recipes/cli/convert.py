"""`nlg convert`."""

import random
import sys
from collections.abc import Callable
from functools import partial
from typing import Annotated

import typer

from nlg_recipes.cli.streaming import aligned
from nlg_recipes.errors import InputError
from nlg_recipes.files import source_name
from nlg_recipes.languages.en.deep import to_deep
from nlg_recipes.languages.en.parser_output import as_ud
from nlg_recipes.trees.formats.reader import scan_trees
from nlg_recipes.trees.formats.writer import SKIPPED_TREE, format_tree
from nlg_recipes.trees.shallow import to_shallow
from nlg_recipes.trees.tree import Tree

app = typer.Typer(help="Convert UD trees to the shared task's inputs.", no_args_is_help=True)

File = Annotated[str, typer.Argument(help="A UD file in CoNLL-U, or - for standard input.")]
Seed = Annotated[int, typer.Option(help="Seed of the shuffle.")]
Train = Annotated[bool, typer.Option("--train", help="Keep the answers, as the training files do.")]
Skip = Annotated[bool, typer.Option("--skip-invalid", help="Write a placeholder for a bad tree, and go on.")]


@app.command()
def shallow(file: File, seed: Seed = 0, train: Train = False, skip_invalid: Skip = False) -> None:
    """UD to the shallow track (T1): shuffled lemmas with their tags and relations."""
    _convert(to_shallow, file, seed, train, skip_invalid)


@app.command()
def deep(file: File, seed: Seed = 0, train: Train = False, skip_invalid: Skip = False) -> None:
    """UD to the deep track (T2): shuffled content words in predicate-argument relations."""
    _convert(to_deep, file, seed, train, skip_invalid)


def _convert(convert: Callable[[Tree], Tree], file: str, seed: int, train: bool, skip_invalid: bool) -> None:
    rng = random.Random(seed)
    items = (_as_ud(item, number, file) for number, item in enumerate(scan_trees(file), 1))
    for _, tree in aligned(partial(map, convert), items, skip_invalid, "tree"):
        if tree is None:
            sys.stdout.write(SKIPPED_TREE)
        else:
            shuffled = tree.shuffled(rng)
            sys.stdout.write(format_tree(shuffled if train else shuffled.without_answers()))


def _as_ud(item: Tree | InputError, number: int, file: str) -> Tree | InputError:
    if isinstance(item, InputError):
        return item
    if (tree := as_ud(item)).kind != "ud":
        return InputError(source_name(file), None, f"tree {number} is a {tree.kind} input already, not UD")
    return tree
