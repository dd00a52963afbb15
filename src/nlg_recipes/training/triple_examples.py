"""Rows of triples to the sources and targets of the planner and of the three ways to text."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
from tqdm import tqdm

from nlg_recipes.checkpoint.settings import PLANNED_TASKS
from nlg_recipes.checkpoint.subword_codec import SubwordCodec
from nlg_recipes.corpora.entry_rows import entry_from_row
from nlg_recipes.errors import NlgError
from nlg_recipes.languages import triple_language
from nlg_recipes.training.token_ids import FEATURES, token_ids
from nlg_recipes.training.typicality import typicality
from nlg_recipes.triples.alignment import misplaced
from nlg_recipes.triples.counts import Counts
from nlg_recipes.triples.facts import Fact, Passage, facts_of, read_facts
from nlg_recipes.triples.graph import LARGEST_GROUP, groups
from nlg_recipes.triples.outline import Outline
from nlg_recipes.triples.passage import copy_edit_source, draft_source, triple_source
from nlg_recipes.triples.stand_ins import fold
from nlg_recipes.triples.triple import Plan, Triple

Example = tuple[str, str]

_FOLDS = 4


def plan_examples(rows: Any, start: Counts | None = None) -> tuple[Counts, Iterator[Example]]:
    """The counts to ship, and two examples for each plan.

    The model must see drafts as faulty as those of new sets. So one is drafted by counts that lack the
    entry, and one by counts that lack its whole category.
    """
    plans: list[tuple[list[Triple], Plan, int, int]] = []
    categories: dict[str | None, int] = {}
    for row in rows:
        if row.get("deepnlg_split") in ("validation", "test") or not 1 < len(row["triples"]) <= LARGEST_GROUP:
            continue
        triples = [triple.plain() for triple in entry_from_row(row).triples]
        entry = zlib.crc32(repr(sorted(triples)).encode()) % _FOLDS
        category = categories.setdefault(row.get("category"), len(categories) % _FOLDS)
        plans += [(triples, plan, entry, _FOLDS + category) for plan in row["plans"]]
    if not plans:
        raise NlgError(f"a planner learns from plans of 2 to {LARGEST_GROUP} triples, and the data has none")

    def examples() -> Iterator[Example]:
        for number in range(2 * _FOLDS):
            counts = Counts.fit((triples, plan) for triples, plan, *folds in plans if number not in folds)
            counts = start + counts if start else counts
            for triples, plan, *folds in plans:
                if number in folds:
                    outline = Outline(triples, counts)
                    yield outline.source, outline.target(plan)

    return Counts.fit((triples, plan) for triples, plan, _, _ in plans), examples()


def text_examples(rows: Any, task: str, most: int, codec: SubwordCodec) -> Iterator[Example]:
    """Examples from the `most` best texts of each entry."""
    language, make_source = triple_language(), draft_source if task == "editor" else triple_source
    for row in tqdm(rows, "Choosing texts", leave=False, disable=None):
        facts = read_facts(entry_from_row(row).triples, language)
        if is_post_edit(row):
            yield from _copy_edit_examples(row, list(filter(None, facts)), codec) if task == "editor" else ()
            continue
        if task not in PLANNED_TASKS:
            flat = [
                index for group in groups([Triple(*triple).plain() for triple in row["triples"]]) for index in group
            ]
        for text, plan in _best_first(facts, row["references"], row["plans"])[:most]:
            passage = planned_passage(facts, plan if task in PLANNED_TASKS else [flat])
            if task == "editor":
                text = language.without_guessed_gender(text, facts_of(passage))
                # An editor that has seen a value dropped will drop one.
                if any(language.lacks(fact, text) for fact in facts_of(passage)):
                    continue
            whole, stand_ins = make_source(passage, codec.can_write, language)
            target = _writable(stand_ins.hide(text), codec)
            yield whole, target
            if task == "teacher-exposure":
                shown = [Triple(*map(stand_ins.hide, fact.triple)) for fact in facts_of(passage)]
                sentences = language.sentences(target, shown)
                for cut in range(1, len(sentences)):
                    yield f"{whole} * {' '.join(sentences[:cut])}", " ".join(sentences[cut:])


def is_post_edit(row: Any) -> bool:
    """Whether the row's texts correct stored drafts."""
    return any(row.get("drafts") or ())


def _copy_edit_examples(row: Any, facts: Sequence[Fact], codec: SubwordCodec) -> Iterator[Example]:
    for drafted, text in zip(row["drafts"], row["references"], strict=True):
        source, stand_ins = copy_edit_source(facts, drafted, codec.can_write, triple_language())
        yield source, _writable(stand_ins.hide(text), codec)


def _writable(text: str, codec: SubwordCodec) -> str:
    return " ".join(word if codec.can_write(word) else fold(word) for word in text.split())


def planned_passage(facts: Sequence[Fact | None], plan: Plan) -> Passage:
    sentences = ([fact for index in sentence if (fact := facts[index])] for sentence in plan)
    return [sentence for sentence in sentences if sentence]


def _best_first(facts: Sequence[Fact | None], texts: list[str], plans: list[Plan]) -> list[tuple[str, Plan]]:
    """Complete texts that fit their plans, and of those the most typical. A model drops what its data drops."""
    if not texts or not any(facts):
        return []
    language, merits = triple_language(), typicality(texts)

    def faults(place: int) -> tuple[int, bool, float]:
        planned = [[fact.triple for fact in sentence] for sentence in planned_passage(facts, plans[place])]
        lacking = language.missing_values([triple for sentence in planned for triple in sentence], texts[place])
        return len(lacking), misplaced(planned, texts[place], language) > 0, -merits[place]

    return [(texts[place], plans[place]) for place in sorted(range(len(texts)), key=faults)]


def write_examples(examples: Iterable[Example], codec: SubwordCodec, longest: int, path: Path) -> tuple[int, int]:
    """Write those of at most `longest` tokens on each side to an Arrow file. Returns their count, and the others'."""
    kept, total, examples = 0, 0, iter(examples)
    with pa.ipc.new_stream(str(path), FEATURES.arrow_schema) as writer:
        while batch := list(islice(examples, 1000)):
            columns = token_ids([source for source, _ in batch], [target for _, target in batch], codec, longest)
            writer.write_table(pa.table(columns, FEATURES.arrow_schema))
            kept, total = kept + len(columns["labels"]), total + len(batch)
    return kept, total - kept
