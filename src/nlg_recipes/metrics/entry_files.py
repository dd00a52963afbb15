"""Pairing files of texts or plans with the entries that they were made for."""

from nlg_recipes.errors import InputError
from nlg_recipes.files import PathLike, read_lines, source_name
from nlg_recipes.triples.formats.reader import read_entries
from nlg_recipes.triples.plans import PlanLine, plan_fault, read_plans, usable_plans
from nlg_recipes.triples.triple import Entry, Plan


def read_with_references(path: PathLike) -> list[Entry]:
    entries = list(read_entries(path))
    if bare := [entry.id for entry in entries if not entry.texts]:
        cause = f"no reference text for {len(bare):,} of the {len(entries):,} entries, first for {bare[0]}"
        raise InputError(source_name(path), None, cause)
    return entries


def read_texts(path: PathLike, count: int | None = None) -> list[str]:
    """A text a line. Where there must be `count`, a blank line is an empty text if the count needs it."""
    lines = [" ".join(line.split()) for line in read_lines(path)]
    filled = [line for line in lines if line]
    if not filled:
        raise InputError(source_name(path), None, "no text in it")
    if count in (None, len(filled)):
        return filled
    if count and len(lines) >= count and not any(lines[count:]):
        return lines[:count]
    raise InputError(source_name(path), None, f"{len(filled):,} texts for {count:,} entries")


def read_plan_pairs(hyp: PathLike, ref: PathLike) -> tuple[list[Plan], list[list[Plan]], int]:
    """The plans whose entries have reference plans, those references, and the count of the others."""
    name, ours, theirs = source_name(hyp), list(read_plans(hyp)), _reference_plans(ref)
    planned = [line for line in theirs if line.plans]
    if not planned:
        raise InputError(source_name(ref), None, "no entry has a usable plan")
    references = planned if len(ours) == len(planned) else theirs
    if len(ours) != len(references):
        raise InputError(name, None, f"{len(ours):,} plans for {len(theirs):,} entries")
    ids, wanted = [line.id for line in ours], [line.id for line in references]
    if ids != wanted and len(set(ids)) == len(ids) and set(ids) == set(wanted):
        ours = list(map(dict(zip(ids, ours, strict=True)).__getitem__, wanted))
    pairs = [(own, other) for own, other in zip(ours, references, strict=True) if other.plans]
    for own, other in pairs:
        if fault := plan_fault(next(iter(own.plans), None), sum(map(len, other.plans[0]))):
            raise InputError(name, own.line, fault)
    return [own.plans[0] for own, _ in pairs], [other.plans for _, other in pairs], len(theirs) - len(pairs)


def _reference_plans(path: PathLike) -> list[PlanLine]:
    # Standard input cannot be read twice, so it must be JSON lines.
    if path == "-" or not next((line for line in read_lines(path) if line.strip()), "").lstrip().startswith("<"):
        return list(read_plans(path))
    return [PlanLine(entry.id, [plan for _, plan in usable_plans(entry)], 0) for entry in read_entries(path)]
