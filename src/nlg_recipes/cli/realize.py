"""`nlg realize`."""

import logging
import sys
from collections.abc import Iterable, Iterator
from typing import Annotated

import typer

from nlg_recipes.cli.options import Beams, Engine
from nlg_recipes.cli.streaming import aligned, peek
from nlg_recipes.errors import InputError
from nlg_recipes.files import source_name
from nlg_recipes.inference.realizer import Realization, Realizer
from nlg_recipes.trees.reader import scan_trees
from nlg_recipes.trees.tree import Tree
from nlg_recipes.trees.writer import format_submission

logger = logging.getLogger(__name__)

_SKIPPED = Realization("", [], [])


def realize(
    file: Annotated[str, typer.Argument(help="UD, T1 or T2 trees, or - for standard input.")],
    model: Annotated[
        str | None,
        typer.Option(help="A shipped name, a folder or a Hub id; by default the one for the file."),
    ] = None,
    tokens: Annotated[bool, typer.Option("--tokens", help="Write the tokenized form that is scored.")] = False,
    submission: Annotated[bool, typer.Option("--submission", help="Write an SR submission file.")] = False,
    fast: Annotated[bool, typer.Option("--fast", help="Use the draft alone, with no neural model.")] = False,
    beams: Beams = None,
    skip_invalid: Annotated[
        bool, typer.Option("--skip-invalid", help="Write an empty sentence for a bad tree, and go on.")
    ] = False,
    engine: Engine = "auto",
) -> None:
    """Write a sentence for each tree, in order."""
    first, items = peek(scan_trees(file), skip_invalid)
    track = "deep" if first and first.kind == "deep" else "shallow"
    realizer = Realizer.from_pretrained(model or track, fast=fast, beams=beams, engine=engine)
    if not fast:
        from nlg_recipes.machine import tune_process

        tune_process()
    items = _of_track(items, realizer.track, source_name(file))
    for number, (_, found) in enumerate(aligned(realizer.stream, items, skip_invalid, "tree"), 1):
        sentence = found or _SKIPPED
        if sentence.missing:
            logger.warning("sentence %d lacks: %s", number, ", ".join(sentence.missing))
        line = " ".join(sentence.tokens) if tokens or submission else sentence.text
        sys.stdout.write(format_submission(number, line) if submission else f"{line}\n")


def _of_track(items: Iterable[Tree | InputError], track: str, source: str) -> Iterator[Tree | InputError]:
    for number, item in enumerate(items, 1):
        if isinstance(item, Tree) and item.kind not in ("ud", track):
            item = InputError(source, None, f"tree {number} is {item.kind}, and the checkpoint is for {track} trees")
        yield item
