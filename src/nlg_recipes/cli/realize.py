"""`nlg realize`."""

import logging
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Annotated

import typer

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
    beams: Annotated[int | None, typer.Option(min=1, help="Beam width; by default the checkpoint's.")] = None,
    skip_invalid: Annotated[
        bool, typer.Option("--skip-invalid", help="Write an empty sentence for a bad tree, and go on.")
    ] = False,
) -> None:
    """Write a sentence for each tree, in order."""
    from tqdm import tqdm

    items = scan_trees(file)
    # Read up to the first tree before loading anything: it picks the model, and a bad file fails at once.
    opening = []
    for item in items:
        if isinstance(item, InputError) and not skip_invalid:
            raise item
        opening.append(item)
        if isinstance(item, Tree):
            break
    track = "deep" if getattr(opening[-1], "kind", None) == "deep" else "shallow"
    realizer = Realizer.from_pretrained(model or track, fast=fast, beams=beams)
    if not fast:
        from nlg_recipes.machine import tune_process

        tune_process()
    sentences = _aligned(realizer, chain(opening, items), source_name(file), skip_invalid)
    quiet = sys.stdout.isatty() or not sys.stderr.isatty()
    for number, sentence in enumerate(tqdm(sentences, unit=" trees", disable=quiet, leave=False), 1):
        if sentence.missing:
            logger.warning("sentence %d lacks: %s", number, ", ".join(sentence.missing))
        line = " ".join(sentence.tokens) if tokens or submission else sentence.text
        sys.stdout.write(format_submission(number, line) if submission else f"{line}\n")


def _aligned(realizer: Realizer, items: Iterable[Tree | InputError], source: str, skip: bool) -> Iterator[Realization]:
    """A sentence for every item. A fault that is not skipped is raised once those before it are out."""
    valid: deque[bool] = deque()
    faults: list[InputError] = []
    skipped = 0

    def trees() -> Iterator[Tree]:
        nonlocal skipped
        try:
            for number, item in enumerate(items, 1):
                if isinstance(item, Tree) and item.kind not in ("ud", realizer.track):
                    cause = f"tree {number} is {item.kind}, and the checkpoint is for {realizer.track} trees"
                    item = InputError(source, None, cause)
                if isinstance(item, Tree):
                    valid.append(True)
                    yield item
                elif skip:
                    logger.warning("skipped: %s", item)
                    valid.append(False)
                    skipped += 1
                else:
                    raise item
        except InputError as error:
            faults.append(error)

    for sentence in realizer.stream(trees()):
        while not valid.popleft():
            yield _SKIPPED
        yield sentence
    yield from [_SKIPPED] * len(valid)
    if skipped:
        logger.warning("%d bad %s skipped", skipped, "tree was" if skipped == 1 else "trees were")
    if faults:
        raise faults[0]
