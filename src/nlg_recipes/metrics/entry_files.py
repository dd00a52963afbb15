"""Pairing files of texts or plans with the entries that they were made for."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from nlg_recipes.errors import InputError
from nlg_recipes.files import PathLike, read_lines, source_name
from nlg_recipes.metrics.pqm import size_fault
from nlg_recipes.metrics.sentences import Sentence, json_outputs
from nlg_recipes.reading import read_entries
from nlg_recipes.triples.plans import PlanLine, plan_fault, read_plans, usable_plans
from nlg_recipes.triples.triple import Entry, Plan

_Output = TypeVar("_Output", PlanLine, Sentence)


def read_with_references(path: PathLike) -> list[Entry]:
    """The entries of a file, each of which must have a reference text."""
    entries = list(read_entries(path))
    if bare := [entry.id for entry in entries if not entry.texts]:
        cause = f"no reference text for {len(bare):,} of the {len(entries):,} entries, first for {bare[0]}"
        raise InputError(source_name(path), None, cause)
    return entries


def read_texts(path: PathLike, count: int | None = None, ids: Sequence[str] | None = None) -> list[str]:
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


def read_plan_pairs(hyp: PathLike, ref: PathLike) -> tuple[list[Plan], list[list[Plan]], int]:
    """The plans whose entries have reference plans, those references, and the count of the others."""
    name, outputs, entries = source_name(hyp), list(_limited_plans(hyp)), _reference_plans(ref)
    planned = [line for line in entries if line.plans]
    if not planned:
        raise InputError(source_name(ref), None, "no entry has a usable plan")
    references = planned if len(outputs) == len(planned) else entries
    if len(outputs) != len(references):
        raise InputError(name, None, f"{len(outputs):,} plans for {len(entries):,} entries")
    outputs = _in_order(outputs, [line.id for line in references], name)
    pairs = [(output, reference) for output, reference in zip(outputs, references, strict=True) if reference.plans]
    for output, reference in pairs:
        if fault := plan_fault(next(iter(output.plans), None), sum(map(len, reference.plans[0]))):
            raise InputError(name, output.line, fault)
    return [output.plans[0] for output, _ in pairs], [line.plans for _, line in pairs], len(entries) - len(pairs)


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


def _limited_plans(path: PathLike) -> Iterator[PlanLine]:
    for line in read_plans(path):
        if fault := next(filter(None, map(size_fault, line.plans)), None):
            raise InputError(source_name(path), line.line, fault)
        yield line


def _reference_plans(path: PathLike) -> list[PlanLine]:
    # Standard input cannot be read twice, so it must be JSON lines.
    if path == "-" or not next((line for line in read_lines(path) if line.strip()), "").lstrip().startswith("<"):
        return list(_limited_plans(path))
    return [PlanLine(entry.id, [plan for _, plan in usable_plans(entry)], 0) for entry in read_entries(path)]
