"""`nlg plan` and `nlg verbalize`."""

import json
import logging
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import tee
from typing import Annotated, Any

import typer

from nlg_recipes.cli.options import Beams, Engine, Wording
from nlg_recipes.cli.streaming import aligned, peek
from nlg_recipes.errors import InputError, NlgError
from nlg_recipes.pipelines.planner import COUNTS, Planner
from nlg_recipes.pipelines.verbalizer import Verbalization, Verbalizer, warnings
from nlg_recipes.triples.formats.reader import scan_entries
from nlg_recipes.triples.plans import with_plans
from nlg_recipes.triples.triple import Entry, Plan

logger = logging.getLogger(__name__)

File = Annotated[
    str, typer.Argument(help="Triples: XML, JSON lines, `s | p | o` lines or a table; - for standard input.")
]
Model = Annotated[str, typer.Option(help="A shipped name, a folder or a Hub id.")]
Skip = Annotated[bool, typer.Option("--skip-invalid", help="Write an empty result for a bad set, and go on.")]

_SKIPPED = Verbalization("", [], [], [])


def plan(
    file: File,
    model: Model = "planner",
    fast: Annotated[bool, typer.Option("--fast", help="Plan from counts alone, with no neural model.")] = False,
    alternatives: Annotated[int, typer.Option(min=0, max=1000, help="So many further plans, best first.")] = 0,
    skip_invalid: Skip = False,
    engine: Engine = "auto",
) -> None:
    """Write a plan for each set of triples, as a line of JSON: its sentences, with the triples' numbers from 0."""
    _, items = peek(scan_entries(file), skip_invalid)
    planner = Planner.from_pretrained(model, fast=fast, engine=engine)
    if not fast and model != COUNTS:
        _tune_process()
    for entry, plans in aligned(lambda sets: planner.stream(sets, 1 + alternatives), items, skip_invalid, "set"):
        best, *others = plans or [[]]
        _print({"id": entry and entry.id, "plan": best, **({"alternatives": others} if alternatives else {})})


def verbalize(
    file: File,
    model: Model = "realizer",
    fast: Annotated[bool, typer.Option("--fast", help="Write the draft alone, with no neural model.")] = False,
    wording: Wording = None,
    check: Annotated[bool, typer.Option(help="Have the checker read every text.")] = False,
    plans: Annotated[str | None, typer.Option(metavar="FILE", help="Plans to follow, as `nlg plan` writes.")] = None,
    planner: Annotated[str, typer.Option(help="The planner, or `counts` for the instant one.")] = "planner",
    as_json: Annotated[bool, typer.Option("--json", help="Write JSON with the plan and each fact's verdict.")] = False,
    beams: Beams = None,
    skip_invalid: Skip = False,
    engine: Engine = "auto",
) -> None:
    """Write a text for each set of triples, in order."""
    if file == plans == "-":
        raise NlgError("the triples and the plans cannot both come from standard input")
    entries = scan_entries(file)
    items: Iterator[tuple[Entry, Plan] | InputError]
    items = (
        with_plans(entries, plans)
        if plans
        else (item if isinstance(item, InputError) else (item, []) for item in entries)
    )
    _, items = peek(items, skip_invalid)
    verbalizer = Verbalizer.from_pretrained(
        model, planner=planner, fast=fast, check=check, wording=wording, beams=beams, engine=engine
    )
    if not fast:
        _tune_process()

    def stream(pairs: Iterable[tuple[Entry, Plan]]) -> Iterator[Verbalization]:
        if not plans:
            return verbalizer.stream(entry for entry, _ in pairs)
        first, second = tee(pairs)
        return verbalizer.stream((entry for entry, _ in first), (plan for _, plan in second))

    for pair, found in aligned(stream, items, skip_invalid, "set"):
        entry, written = pair[0] if pair else None, found or _SKIPPED
        for warning in warnings(entry.id, entry.triples, written) if entry else ():
            logger.warning("%s", warning)
        if as_json:
            _print({"id": entry and entry.id, **asdict(written)})
        else:
            print(written.text)


def _print(line: dict[str, Any]) -> None:
    print(json.dumps(line, ensure_ascii=False))


def _tune_process() -> None:
    from nlg_recipes.machine import tune_process

    tune_process()
