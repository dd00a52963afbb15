"""`nlg realize`."""

import json
import logging
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Annotated, Any

import typer

from nlg_recipes.cli.drafting import is_large, of_track, shared_drafts
from nlg_recipes.cli.options import Beams, Engine, Parts
from nlg_recipes.cli.parts import Job, start
from nlg_recipes.cli.processes import process_count, spread
from nlg_recipes.cli.streaming import aligned, peek
from nlg_recipes.errors import NlgError
from nlg_recipes.files import source_name
from nlg_recipes.pipelines.realizer import CHUNK, MOST_ALTERNATIVES, Realization, Realizer
from nlg_recipes.trees.formats.reader import scan_trees
from nlg_recipes.trees.formats.writer import format_submission
from nlg_recipes.trees.tree import Tree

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
    as_json: Annotated[
        bool, typer.Option("--json", help="Write a JSON object for each tree: text, tokens, missing and score.")
    ] = False,
    alternatives: Annotated[
        int, typer.Option(min=0, max=MOST_ALTERNATIVES, help="With --json, add up to so many other orders.")
    ] = 0,
    fast: Annotated[bool, typer.Option("--fast", help="Use the draft alone, with no neural model.")] = False,
    beams: Beams = None,
    skip_invalid: Annotated[
        bool, typer.Option("--skip-invalid", help="Write an empty sentence for a bad tree, and go on.")
    ] = False,
    engine: Engine = "auto",
    parts: Parts = None,
) -> None:
    """Write a sentence for each tree, in order."""
    if alternatives and not as_json:
        raise NlgError("--alternatives needs --json")
    if as_json and submission:
        raise NlgError("--json and --submission are two formats; choose one")
    others = alternatives if as_json else None
    first, items = peek(scan_trees(file), skip_invalid)
    track = "deep" if first and first.kind == "deep" else "shallow"
    model = model or track
    results: Iterator[tuple[object, Realization | None]]
    if fast and not parts and process_count() == 1 and is_large(file):
        results = aligned(iter, shared_drafts(file, model, others), skip_invalid, "tree")
    else:
        load = partial(Realizer.from_pretrained, model=model, fast=fast, beams=beams, engine=engine)
        job = Job(load, partial(Realizer.stream, alternatives=others), _parts, Realization)
        realizer = start(load)
        items = (of_track(item, number, realizer.track, source_name(file)) for number, item in enumerate(items, 1))
        results = aligned(spread(job, realizer, parts), items, skip_invalid, "tree")
    for number, (_, found) in enumerate(results, 1):
        sentence = found or _SKIPPED
        if sentence.missing:
            logger.warning("sentence %d lacks: %s", number, ", ".join(sentence.missing))
        line = " ".join(sentence.tokens) if tokens or submission else sentence.text
        if as_json:
            extra = {"alternatives": list(map(_record, sentence.alternatives))} if alternatives else {}
            line = json.dumps(_record(sentence) | extra, ensure_ascii=False)
        sys.stdout.write(format_submission(number, line) if submission else f"{line}\n")


def _parts(trees: Iterable[Tree]) -> Iterator[list[Tree]]:
    left = iter(trees)
    return iter(lambda: list(islice(left, CHUNK)), [])


def _record(sentence: Realization) -> dict[str, Any]:
    score = None if sentence.score is None else round(sentence.score, 4)
    return {"text": sentence.text, "tokens": sentence.tokens, "missing": sentence.missing, "score": score}
