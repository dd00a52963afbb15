"""Pairing files of texts or plans with the entries that they were made for."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from nlg_recipes.errors import InputError
from nlg_recipes.files import PathLike, read_lines, source_name
from nlg_recipes.metrics.pqm import size_fault
from nlg_recipes.metrics.sentences import Sentence, json_outputs
from nlg_recipes.metrics.skipping import or_skipped
from nlg_recipes.reading import scan_entries
from nlg_recipes.triples.plans import PlanLine, checked_plans, plan_fault, usable_plans
from nlg_recipes.triples.triple import Entry, Plan

_Output = TypeVar("_Output", PlanLine, Sentence)
_SKIPPED = PlanLine(None, [], 0)


def read_scored_texts(
    outputs: Sequence[PathLike], ref: PathLike, skip_invalid: bool = False, **reading: Any
) -> tuple[list[list[str]], list[Entry]]:
    """The texts of each output file, in the order of the entries, and those entries.

    Args:
        outputs: files that `read_texts` takes.
        ref: the entries, each of which must have a reference text.
        skip_invalid: leave out an entry that is malformed or has no text, and its outputs.
        reading: the keyword arguments of `read_entries`.
    """
    entries = [or_skipped(item, skip_invalid) for item in scan_entries(ref, **reading)]
    scored = {place: entry for place, entry in enumerate(entries) if entry and entry.texts}
    if bare := [entry.id for entry in entries if entry and not entry.texts]:
        cause = f"no reference text for {len(bare):,} of the {len(entries):,} entries, first for {bare[0]}"
        or_skipped(InputError(source_name(ref), None, cause), skip_invalid and bool(scored))
    if not scored:
        raise InputError(source_name(ref), None, "no entry is left to score")
    ids = [entry.id if entry else None for entry in entries]
    files = [read_texts(path, len(ids), ids) for path in outputs]
    return [[texts[place] for place in scored] for texts in files], list(scored.values())


def read_texts(path: PathLike, count: int | None = None, ids: Sequence[str | None] | None = None) -> list[str]:
    """A text a line, or the `text` of each JSON line, as `nlg verbalize --json` writes them.

    Args:
        path: the file, or `-` for standard input.
        count: how many texts there must be. A blank line is an empty text if the count needs it.
        ids: the entries' ids, into whose order JSON lines with an `id` are put.
    """
    name, lines = source_name(path), list(read_lines(path))
    if outputs := json_outputs(lines, name, ("text",)):
        if count not in (None, len(outputs)):
            raise InputError(name, None, f"{len(outputs):,} texts for {count:,} entries")
        return [output.text for output in (_in_order(outputs, ids, name) if ids else outputs)]
    lines = [" ".join(line.split()) for line in lines]
    filled = [line for line in lines if line]
    if not filled:
        raise InputError(name, None, "no text in it")
    if count in (None, len(filled)):
        return filled
    if count and len(lines) >= count and not any(lines[count:]):
        return lines[:count]
    raise InputError(name, None, f"{len(filled):,} texts for {count:,} entries")


def read_plan_pairs(
    hyp: PathLike, ref: PathLike, skip_invalid: bool = False
) -> tuple[list[Plan], list[list[Plan]], int]:
    """The plans whose entries have reference plans, those references, and the count of the others.

    With `skip_invalid`, a malformed entry counts as one without a plan, and a malformed output is left out.
    """
    name, outputs = source_name(hyp), list(_limited_plans(hyp, skip_invalid))
    entries = _reference_plans(ref, skip_invalid)
    planned = [line for line in entries if line.plans]
    if not planned:
        raise InputError(source_name(ref), None, "no entry has a usable plan")
    references = planned if len(outputs) == len(planned) else entries
    if len(outputs) != len(references):
        raise InputError(name, None, f"{len(outputs):,} plans for {len(entries):,} entries")
    outputs = _in_order(outputs, [line.id for line in references], name)
    pairs = []
    for output, reference in zip(outputs, references, strict=True):
        if reference.plans and output is not _SKIPPED:
            fault = plan_fault(next(iter(output.plans), None), sum(map(len, reference.plans[0])))
            if or_skipped(InputError(name, output.line, fault) if fault else output, skip_invalid):
                pairs.append((output.plans[0], reference.plans))
    if not pairs:
        raise InputError(name, None, "no plan is left to score")
    return [plan for plan, _ in pairs], [plans for _, plans in pairs], len(entries) - len(planned)


def _in_order(outputs: list[_Output], wanted: Sequence[str | None], name: str) -> list[_Output]:
    """As many outputs as entries, each in the place of its entry. Ids decide wherever both sides have them."""
    ids = [output.id for output in outputs]
    if all(None in pair or pair[0] == pair[1] for pair in zip(ids, wanted, strict=True)):
        return outputs
    # Sets without ids are numbered when they are read, and such numbers say no more than the order does.
    numbers = [str(number) for number in range(1, len(ids) + 1)]
    if set(ids).isdisjoint(wanted) and any(
        all(given in (None, number) for given, number in zip(side, numbers, strict=True)) for side in (ids, wanted)
    ):
        return outputs
    by_id: dict[str | None, _Output] = {}
    known = set(wanted)
    for output in outputs:
        if output.id is None:
            raise InputError(name, output.line, "the line needs an id, since the others are not in the entries' order")
        if output.id not in known:
            raise InputError(name, output.line, f"no entry to score has the id {output.id}")
        if by_id.setdefault(output.id, output) is not output:
            raise InputError(name, output.line, f"the id {output.id} is also on line {by_id[output.id].line}")
    return [by_id[identifier] for identifier in wanted]


def _limited_plans(path: PathLike, skip_invalid: bool) -> Iterator[PlanLine]:
    for line in checked_plans(path):
        if isinstance(line, PlanLine) and (fault := next(filter(None, map(size_fault, line.plans)), None)):
            line = InputError(source_name(path), line.line, fault)
        yield or_skipped(line, skip_invalid) or _SKIPPED


def _reference_plans(path: PathLike, skip_invalid: bool) -> list[PlanLine]:
    # Standard input cannot be read twice, so it must be JSON lines.
    if path == "-" or not next((line for line in read_lines(path) if line.strip()), "").lstrip().startswith("<"):
        return list(_limited_plans(path, skip_invalid))
    entries = (or_skipped(item, skip_invalid) for item in scan_entries(path))
    return [
        PlanLine(entry.id, [plan for _, plan in usable_plans(entry)], 0) if entry else _SKIPPED for entry in entries
    ]
