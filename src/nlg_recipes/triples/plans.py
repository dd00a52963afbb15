"""Plans: checking them, taking them from an annotation, and reading files of them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from nlg_recipes.errors import InputError
from nlg_recipes.files import PathLike, read_lines, source_name
from nlg_recipes.triples.formats.json_sets import parse_json
from nlg_recipes.triples.triple import Entry, Plan, Reference, Triple


class _UnusablePlan(ValueError):
    """An annotated plan that does not hold each of its entry's triples once. The message is the reason."""


class PlanLine(NamedTuple):
    id: str | None
    plans: list[Plan]  # one, or a reference file's several
    line: int


def plan_fault(plan: Any, triples: int | None = None) -> str | None:
    """What keeps this from being a plan of so many triples."""
    if not isinstance(plan, list) or not plan or not all(isinstance(sentence, list) for sentence in plan):
        return "a plan is a list of sentences, each a list of triples' numbers, such as [[0, 2], [1]]"
    if not all(plan):
        return "the plan has an empty sentence"
    if not all(type(index) is int for sentence in plan for index in sentence):
        return "a plan names triples by their numbers, from 0"
    counts = Counter(index for sentence in plan for index in sentence)
    if repeated := [index for index, count in counts.items() if count > 1]:
        return f"the plan repeats triple {repeated[0]}"
    if unknown := [index for index in counts if index < 0 or (triples is not None and index >= triples)]:
        return f"the plan names triple {unknown[0]}, and the triples are 0 to {(triples or len(counts)) - 1}"
    if omitted := [index for index in range(triples or len(counts)) if index not in counts]:
        return f"the plan omits triple {omitted[0]}"
    return None


def _annotated_plan(reference: Reference, triples: Sequence[Triple]) -> Plan:
    """A reference's plan as indices, without its empty sentences."""
    sentences = [sentence for sentence in reference.sentences or () if sentence]
    if not sentences:
        raise _UnusablePlan("no plan")
    unclaimed: dict[Triple, list[int]] = {}
    for index, triple in enumerate(triples):
        unclaimed.setdefault(triple, []).append(index)
    wanted = Counter(triple for sentence in sentences for triple in sentence)
    if wanted.keys() - unclaimed.keys():
        raise _UnusablePlan("the plan has a triple that the entry lacks")
    if wanted - Counter(triples):
        raise _UnusablePlan("the plan repeats a triple")
    if wanted.total() < len(triples):
        raise _UnusablePlan("the plan omits a triple")
    return [[unclaimed[triple].pop(0) for triple in sentence] for sentence in sentences]


def usable_plans(entry: Entry, faults: Counter[str] | None = None) -> list[tuple[str, Plan]]:
    """Each text that has a usable plan, with it. `faults` counts the others by reason."""
    pairs = []
    for reference in entry.references:
        try:
            pairs.append((reference.text, _annotated_plan(reference, entry.triples)))
        except _UnusablePlan as reason:
            if faults is not None:
                faults[str(reason)] += 1
    return pairs


def checked_plans(path: PathLike) -> Iterator[PlanLine | InputError]:
    """JSON lines with a `plan`, or with several `plans`, and an optional `id`. A bad line gives its fault."""
    for line in _scan_plans(path):
        if isinstance(line, InputError):
            yield line
            continue
        faults = (plan_fault(plan) or plan_fault(plan, sum(map(len, line.plans[0]))) for plan in line.plans)
        fault = next(filter(None, faults), None)
        yield InputError(source_name(path), line.line, fault) if fault else line


def with_plans(entries: Iterable[Entry | InputError], path: PathLike) -> Iterator[tuple[Entry, Plan] | InputError]:
    """Each set with its plan, or the fault of either. Plans stand in the sets' order, or any order if all have ids."""
    name, lines = source_name(path), list(_scan_plans(path))
    by_id = {line.id: line for line in lines if isinstance(line, PlanLine) and line.id is not None}
    count = 0
    for count, entry in enumerate(entries, 1):
        if count > len(lines):
            raise InputError(name, None, f"it has no plan for set {count:,}, only {len(lines):,} in all")
        line = lines[count - 1]
        if isinstance(entry, InputError):
            yield entry
            continue
        line = by_id.get(entry.id, line) if len(by_id) == len(lines) else line
        if isinstance(line, InputError):
            yield line
        elif line.id not in (None, entry.id):
            yield InputError(name, line.line, f"the plan is for the set {line.id}, and the set here is {entry.id}")
        elif fault := plan_fault(next(iter(line.plans), None), len(entry.triples)):
            yield InputError(name, line.line, fault)
        else:
            yield entry, line.plans[0]
    if count < len(lines):
        raise InputError(name, None, f"{len(lines):,} plans for {count:,} sets")


def _scan_plans(path: PathLike) -> Iterator[PlanLine | InputError]:
    name, found = source_name(path), False
    for number, line in enumerate(read_lines(path), 1):
        if line.strip():
            found = True
            try:
                yield _plan_line(parse_json(line, name, number), name, number)
            except InputError as error:
                yield error
    if not found:
        raise InputError(name, None, "no plan in it")


def _plan_line(stored: Any, name: str, number: int) -> PlanLine:
    stored = {"plan": stored} if isinstance(stored, list) else stored
    plans = isinstance(stored, dict) and ([stored["plan"]] if "plan" in stored else stored.get("plans"))
    if not isinstance(plans, list):
        raise InputError(name, number, 'expected {"id": ..., "plan": [[0, 2], [1]]}')
    return PlanLine(None if stored.get("id") is None else str(stored["id"]), plans, number)
