"""`nlg check`, and `nlg build checks` for the data that a checker learns from."""

import json
import logging
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import partial
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nlg_recipes.cli import build, inputs
from nlg_recipes.cli.options import Engine, Parts, Wording
from nlg_recipes.cli.parts import Job, start
from nlg_recipes.cli.processes import spread
from nlg_recipes.cli.streaming import aligned
from nlg_recipes.cli.verbalize import pair_size
from nlg_recipes.errors import InputError, NlgError
from nlg_recipes.files import read_lines, source_name

if TYPE_CHECKING:
    from nlg_recipes.pipelines.checker import Checker
    from nlg_recipes.triples.evidence import Check
    from nlg_recipes.triples.triple import Entry, Triple

logger = logging.getLogger(__name__)

RESPONSES, WEBNLG_TEXTS = 2600, 700
Source = Annotated[Path | None, typer.Option(help="A folder of corpora.", show_default="NLG_DATA, else a download")]
Responses = Annotated[int, typer.Option(min=0, help="Rel2Text responses to train on, half of them wrong.")]
WebnlgTexts = Annotated[int, typer.Option(min=0, help="WebNLG texts to train on.")]
Seed = Annotated[int, typer.Option(help="Seed of the samples and the faults.")]


def check(
    file: inputs.TriplesFile,
    texts: Annotated[str, typer.Argument(help="A text for each set, one a line; - for standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="Write JSON with each fact's verdict.")] = False,
    strict: Annotated[bool, typer.Option("--strict", help="End with status 1 unless every text passes.")] = False,
    skip_invalid: Annotated[bool, typer.Option("--skip-invalid", help="Fail a bad set's text, and go on.")] = False,
    wording: Wording = None,
    model: Annotated[str, typer.Option(help="A shipped name, a folder or a Hub id.")] = "checker",
    engine: Engine = "auto",
    parts: Parts = None,
    subject: inputs.Subject = None,
    columns: inputs.Columns = None,
    exclude: inputs.Exclude = None,
    sheet: inputs.Sheet = None,
    decimal: inputs.Decimal = None,
) -> None:
    """Say of each text whether it states all of its triples, and nothing else."""
    from nlg_recipes.languages import triple_language
    from nlg_recipes.pipelines.checker import CHUNK, Check, Checker
    from nlg_recipes.reading import scan_entries
    from nlg_recipes.triples.sets import chunks
    from nlg_recipes.triples.wording import load_wording

    if [file, texts, wording].count("-") > 1:
        raise NlgError("only one of the files can come from standard input")
    # Both files are read whole, since one text too few would put every later verdict on the wrong text.
    entries: list[Entry | InputError] = []
    for item in scan_entries(file, subject=subject, columns=columns, exclude=exclude, sheet=sheet, decimal=decimal):
        if isinstance(item, InputError) and not skip_invalid:
            raise item
        entries.append(item)
    lines = _read_texts(texts, len(entries), file)
    load = partial(Checker.from_pretrained, model=model, wording=load_wording(wording), engine=engine)
    job = Job(load, partial(_check), partial(chunks, full=CHUNK, weight=pair_size), Check)
    stream = spread(job, start(load), parts)
    items = (item if isinstance(item, InputError) else (item, text) for item, text in zip(entries, lines, strict=True))
    failed = 0
    for pair, found in aligned(stream, items, skip_invalid, "set"):
        entry, result = pair[0] if pair else None, found or Check(False, 0.0, [], [])
        empty = [triple for triple in entry.triples if not triple_language().fact(triple)] if entry else []
        for triple in empty:
            logger.warning("text %s need not state the empty triple %s", entry and entry.id, " | ".join(triple))
        failed += not result.faithful
        if as_json:
            print(json.dumps({"id": entry and entry.id, **asdict(result)}, ensure_ascii=False))
        else:
            print(_line(entry, result, empty) if entry else "skipped")
    if strict and failed:
        logger.warning("%d of %d texts did not pass", failed, len(lines))
        raise typer.Exit(1)


@build.app.command()
def checks(
    out: build.Out,
    source: Source = None,
    responses: Responses = RESPONSES,
    webnlg_texts: WebnlgTexts = WEBNLG_TEXTS,
    seed: Seed = 0,
) -> None:
    """Right and wrong texts for sets of triples, to train and score a checker."""
    from nlg_recipes.corpora.checks import build_checks

    build.report(build_checks(out, source, responses, webnlg_texts, seed))


def _check(checker: "Checker", pairs: Iterable[tuple["Entry", str]]) -> Iterator["Check"]:
    first, second = tee(pairs)
    return checker.stream((entry for entry, _ in first), (text for _, text in second))


def _read_texts(path: str, sets: int, triples_path: str) -> list[str]:
    """A blank line is an empty text, unless the count shows that it only parts the texts or ends the file."""
    lines = list(read_lines(path))
    filled = [line for line in lines if line.strip()]
    if len(filled) == sets:
        return filled
    if len(lines) >= sets and not "".join(lines[sets:]).strip():
        return lines[:sets]
    counts = f"its lines number {len(lines):,}, and the sets of {source_name(triples_path)} {sets:,}"
    raise InputError(source_name(path), None, f"{counts}; give each set one line of text")


def _line(entry: "Entry", result: "Check", empty: list["Triple"]) -> str:
    faults = [
        f"{fact.verdict}: {' | '.join(triple)}"
        for triple, fact in zip(entry.triples, result.facts, strict=True)
        if fact.verdict != "stated" and triple not in empty
    ]
    faults += [f"unsupported: {sentence}" for sentence in result.unsupported]
    return "\t".join(["faithful" if result.faithful else "unfaithful", f"{result.score:.2f}", *faults])
