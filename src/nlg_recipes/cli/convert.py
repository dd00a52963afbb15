"""`nlg convert`."""

import random
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from nlg_recipes.errors import InputError
from nlg_recipes.files import source_name
from nlg_recipes.languages.en.deep import to_deep
from nlg_recipes.trees.formats.reader import read_trees
from nlg_recipes.trees.formats.writer import format_tree
from nlg_recipes.trees.shallow import to_shallow
from nlg_recipes.trees.tree import Tree

app = typer.Typer(help="Convert UD trees to the shared task's inputs.", no_args_is_help=True)

File = Annotated[str, typer.Argument(help="A UD file in CoNLL-U, or - for standard input.")]
Seed = Annotated[int, typer.Option(help="Seed of the shuffle.")]
Train = Annotated[bool, typer.Option("--train", help="Keep the answers, as the training files do.")]


@app.command()
def shallow(file: File, seed: Seed = 0, train: Train = False) -> None:
    """UD to the shallow track (T1): shuffled lemmas with their tags and relations."""
    _convert(to_shallow, file, seed, train)


@app.command()
def deep(file: File, seed: Seed = 0, train: Train = False) -> None:
    """UD to the deep track (T2): shuffled content words in predicate-argument relations."""
    _convert(to_deep, file, seed, train)


def _convert(convert: Callable[[Tree], Tree], file: str, seed: int, train: bool) -> None:
    rng = random.Random(seed)
    for number, tree in enumerate(read_trees(file), 1):
        if tree.kind != "ud":
            raise InputError(source_name(file), None, f"tree {number} is a {tree.kind} input already, not UD")
        converted = convert(tree).shuffled(rng)
        sys.stdout.write(format_tree(converted if train else converted.without_answers()))
