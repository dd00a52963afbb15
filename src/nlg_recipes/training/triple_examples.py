"""Rows of triples to the sources and targets of the planner and of the three ways to text."""

import zlib
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
from tqdm import tqdm

from nlg_recipes.checkpoint.subword_codec import SubwordCodec
from nlg_recipes.corpora.entry_rows import entry_from_row
from nlg_recipes.errors import NlgError
from nlg_recipes.languages.en.segmentation import split_sentences
from nlg_recipes.training.consensus import consensus
from nlg_recipes.training.token_ids import FEATURES, token_ids
from nlg_recipes.triples.alignment import misplaced, rejoin_names
from nlg_recipes.triples.counts import Counts
from nlg_recipes.triples.graph import LARGEST_GROUP, groups
from nlg_recipes.triples.mentions import missing_values
from nlg_recipes.triples.outline import Outline
from nlg_recipes.triples.passage import source
from nlg_recipes.triples.stand_ins import StandIns, fold
from nlg_recipes.triples.triple import Plan, Triple

Example = tuple[str, str]

_FOLDS = 4


def plan_examples(rows: Any) -> tuple[Counts, Iterator[Example]]:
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
        own = zlib.crc32(repr(sorted(triples)).encode()) % _FOLDS
        category = categories.setdefault(row.get("category"), len(categories) % _FOLDS)
        plans += [(triples, plan, own, _FOLDS + category) for plan in row["plans"]]
    if not plans:
        raise NlgError(f"a planner learns from plans of 2 to {LARGEST_GROUP} triples, and the data has none")

    def examples() -> Iterator[Example]:
        for number in range(2 * _FOLDS):
            counts = Counts.fit((triples, plan) for triples, plan, *folds in plans if number not in folds)
            for triples, plan, *folds in plans:
                if number in folds:
                    outline = Outline(triples, counts)
                    yield outline.source, outline.target(plan)

    return Counts.fit((triples, plan) for triples, plan, _, _ in plans), examples()


def text_examples(rows: Any, task: str, most: int, codec: SubwordCodec) -> Iterator[Example]:
    """Examples from the `most` best texts of each entry."""
    for row in tqdm(rows, "Choosing texts", leave=False, disable=None):
        triples = [triple.plain() for triple in entry_from_row(row).triples]
        stand_ins = StandIns(triples, codec.can_write)
        for text, plan in _best_first(triples, row["references"], row["plans"])[:most]:
            words = (word if codec.can_write(word) else fold(word) for word in stand_ins.hide(text).split())
            target = " ".join(words)
            plan = plan if task == "realizer" else [[index for group in groups(triples) for index in group]]
            whole = source([[triples[index] for index in sentence] for sentence in plan], stand_ins)
            yield whole, target
            if task == "teacher-exposure":
                shown = [Triple(*map(stand_ins.hide, triple)) for triple in triples]
                sentences = rejoin_names(split_sentences(target), shown)
                for cut in range(1, len(sentences)):
                    yield f"{whole} * {' '.join(sentences[:cut])}", " ".join(sentences[cut:])


def _best_first(triples: list[Triple], texts: list[str], plans: list[Plan]) -> list[tuple[str, Plan]]:
    """Complete texts that fit their plans, and of those the most typical. A model drops what its data drops."""
    if not texts:
        return []
    merits = consensus(texts)

    def faults(place: int) -> tuple[int, bool, float]:
        planned = [[triples[index] for index in sentence] for sentence in plans[place]]
        return len(missing_values(triples, texts[place])), misplaced(planned, texts[place]) > 0, -merits[place]

    return [(texts[place], plans[place]) for place in sorted(range(len(texts)), key=faults)]


def write_examples(examples: Iterable[Example], codec: SubwordCodec, longest: int, path: Path) -> tuple[int, int]:
    """Write those of at most `longest` tokens on each side to an Arrow file. Returns their count, and the others'."""
    kept, total, examples = 0, 0, iter(examples)
    with pa.ipc.new_stream(str(path), FEATURES.arrow_schema) as writer:
        while batch := list(islice(examples, 1000)):
            columns = token_ids([own for own, _ in batch], [own for _, own in batch], codec, longest)
            writer.write_table(pa.table(columns, FEATURES.arrow_schema))
            kept, total = kept + len(columns["labels"]), total + len(batch)
    return kept, total - kept
