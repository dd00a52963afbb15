"""`nlg plan` and `nlg verbalize`."""

import json
import logging
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import partial
from itertools import tee
from typing import Annotated, Any

import typer

from nlg_recipes.cli.inputs import Columns, Decimal, Exclude, Output, Sheet, Subject, TextColumn, TriplesFile
from nlg_recipes.cli.options import Beams, Engine, Parts, Wording
from nlg_recipes.cli.parts import Job, start
from nlg_recipes.cli.processes import spread
from nlg_recipes.cli.streaming import aligned, peek
from nlg_recipes.errors import InputError, NlgError
from nlg_recipes.pipelines.planner import COUNTS, Planner
from nlg_recipes.pipelines.verbalizer import Verbalization, Verbalizer, warnings
from nlg_recipes.pipelines.writer import EditMode
from nlg_recipes.reading import open_wide_table, scan_entries
from nlg_recipes.triples.formats.table import Row
from nlg_recipes.triples.formats.table_output import check_output, write_table
from nlg_recipes.triples.plans import with_plans
from nlg_recipes.triples.sets import chunks
from nlg_recipes.triples.triple import Entry, Plan
from nlg_recipes.triples.wording import load_wording

logger = logging.getLogger(__name__)

Model = Annotated[str, typer.Option(help="A shipped name, a folder or a Hub id.")]
Skip = Annotated[bool, typer.Option("--skip-invalid", help="Write an empty result for a bad set, and go on.")]

_PLANNER_HELP = "`counts`, the neural `planner`, a folder or a Hub id."
_SKIPPED = Verbalization("", [], [], [])


def plan(
    file: TriplesFile,
    model: Annotated[str, typer.Option(help=_PLANNER_HELP)] = COUNTS,
    fast: Annotated[bool, typer.Option("--fast", help="Plan from counts alone, with no neural model.")] = False,
    alternatives: Annotated[int, typer.Option(min=0, max=1000, help="So many further plans, best first.")] = 0,
    show_triples: Annotated[bool, typer.Option("--show-triples", help="Add each set's triples as read.")] = False,
    skip_invalid: Skip = False,
    engine: Engine = "auto",
    parts: Parts = None,
    subject: Subject = None,
    columns: Columns = None,
    exclude: Exclude = None,
    sheet: Sheet = None,
    decimal: Decimal = None,
) -> None:
    """Write a plan for each set of triples, as a line of JSON: its sentences, with the triples' numbers from 0."""
    entries = scan_entries(file, subject=subject, columns=columns, exclude=exclude, sheet=sheet, decimal=decimal)
    _, items = peek(entries, skip_invalid)
    load = partial(Planner.from_pretrained, model=model, fast=fast, engine=engine)
    job = Job(load, partial(Planner.stream, alternatives=1 + alternatives), partial(chunks, weight=_size), list[Plan])
    stream = spread(job, start(load), parts)
    for entry, plans in aligned(stream, items, skip_invalid, "set"):
        best, *others = plans or [[]]
        line: dict[str, Any] = {"id": entry and entry.id, "plan": best}
        if alternatives:
            line["alternatives"] = others
        if show_triples:
            line["triples"] = entry.triples if entry else []
        _print(line)


def verbalize(
    file: TriplesFile,
    model: Model = "editor",
    fast: Annotated[bool, typer.Option("--fast", help="Write the draft alone, with no neural model.")] = False,
    wording: Wording = None,
    check: Annotated[bool, typer.Option(help="Have the checker read every text.")] = True,
    edit: Annotated[EditMode, typer.Option(help="Only correct the draft, or rewrite it; `auto` chooses.")] = "auto",
    plans: Annotated[str | None, typer.Option(metavar="FILE", help="Plans to follow, as `nlg plan` writes.")] = None,
    planner: Annotated[str, typer.Option(help=_PLANNER_HELP)] = COUNTS,
    as_json: Annotated[bool, typer.Option("--json", help="Write JSON with the plan and each fact's verdict.")] = False,
    beams: Beams = None,
    skip_invalid: Skip = False,
    engine: Engine = "auto",
    parts: Parts = None,
    subject: Subject = None,
    columns: Columns = None,
    exclude: Exclude = None,
    sheet: Sheet = None,
    decimal: Decimal = None,
    output: Output = None,
    text_column: TextColumn = "text",
) -> None:
    """Write a text for each set of triples, in order."""
    if file == plans == "-":
        raise NlgError("the triples and the plans cannot both come from standard input")
    if output == "-" and as_json:
        raise NlgError("the table and the JSON cannot both go to standard output")
    options = {"subject": subject, "columns": columns, "exclude": exclude, "sheet": sheet, "decimal": decimal}
    rows: deque[Row] = deque()  # those that were read and wait for their texts
    if output:
        wide = open_wide_table(file, **options)
        check_output(output, wide.table, text_column)
        entries = wide.items(rows.append)
    else:
        entries = scan_entries(file, **options)
    items: Iterator[tuple[Entry, Plan] | InputError]
    items = (
        with_plans(entries, plans)
        if plans
        else (item if isinstance(item, InputError) else (item, []) for item in entries)
    )
    _, items = peek(items, skip_invalid)
    load = partial(Verbalizer.from_pretrained, model=model, planner=planner, fast=fast, beams=beams, engine=engine)
    load = partial(load, check=check, edit=edit, wording=load_wording(wording))
    job = Job(load, partial(_verbalize, planned=bool(plans)), partial(chunks, weight=pair_size), Verbalization)
    stream = spread(job, start(load), parts)

    def texts() -> Iterator[str]:
        for pair, found in aligned(stream, items, skip_invalid, "set"):
            entry, written = pair[0] if pair else None, found or _SKIPPED
            for warning in warnings(entry.id, entry.triples, written) if entry else ():
                logger.warning("%s", warning)
            if as_json:
                _print({"id": entry and entry.id, **asdict(written)})
            yield written.text

    if output:
        write_table(output, wide.table, text_column, ((rows.popleft(), text) for text in texts()))
        return
    for text in texts():
        if not as_json:
            print(text)


def pair_size(pair: tuple[Entry, object]) -> int:
    """The number of triples in a set that comes with its plan or its text."""
    return _size(pair[0])


def _size(entry: Entry) -> int:
    return len(entry.triples)


def _verbalize(verbalizer: Verbalizer, pairs: Iterable[tuple[Entry, Plan]], planned: bool) -> Iterator[Verbalization]:
    if not planned:
        return verbalizer.stream(entry for entry, _ in pairs)
    first, second = tee(pairs)
    return verbalizer.stream((entry for entry, _ in first), (plan for _, plan in second))


def _print(line: dict[str, Any]) -> None:
    print(json.dumps(line, ensure_ascii=False))
