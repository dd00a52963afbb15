"""The WebNLG 2020 dataset, with a plan for every text."""

import logging
from collections import Counter
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from nlg_recipes.corpora import deepnlg
from nlg_recipes.corpora.card import Description
from nlg_recipes.corpora.entry_rows import ROWS, TAGS, entry_row, write_entries
from nlg_recipes.corpora.folder import new_dataset
from nlg_recipes.corpora.releases import DEEPNLG, WEBNLG, Release, find_release, local_release
from nlg_recipes.corpora.rows import Row
from nlg_recipes.languages import triple_language
from nlg_recipes.triples.alignment import align
from nlg_recipes.triples.plans import usable_plans
from nlg_recipes.triples.triple import Entry, Plan, Triple

log = logging.getLogger(__name__)

_SUMMARY = """\
Sets of RDF triples and English texts that state them, from the WebNLG 2020 challenge. Each text has a plan: the
order of the triples, and their grouping into sentences. Where DeepNLG annotates the same text, the plan is its
own. Elsewhere it is *derived*, by rules that find each triple's values in the text's sentences."""

_CREDITS = """\
- WebNLG, release 3.0, by Gardent, Shimorina, Narayan and Perez-Beltrachini (2017) and Castro Ferreira, Gardent,
  Ilinykh, van der Lee, Mille, Moussallem and Shimorina (2020): <https://gitlab.com/shimorina/webnlg-dataset>.
  It is licensed CC BY-NC-SA 4.0, which **forbids commercial use**."""

_ROWS = f"""{ROWS}
| `plan_origins` (`plan_origin` in `pairs`) | `deepnlg` or `derived` |
| `type` | in test, `seen`, `unseen-entity` or `unseen-category` |
| `deepnlg_split` | the split of DeepNLG that has the same subjects and objects, test and validation before train. \
Leave those of test and validation out of a planner that is scored on them |"""

# The releases spell predicates differently, so a triple is known by its subject and its object.
_Ends = tuple[str, str]


def build_webnlg(out: Path, source: Path | None = None) -> Description:
    """Write the dataset to `out`, from the folder `source` or from the publishers."""
    with new_dataset(out, "webnlg") as dataset:
        release, annotated = find_releases(source)
        entries = release.read()
        rows = make_rows(entries, release.test_types(entries["test"]), Annotations(annotated), dataset.left_out)
        write_entries(dataset, rows, "official, with plans")
        return dataset.describe(describe(release, annotated, rows))


def find_releases(source: Path | None) -> tuple[Release, Release | None]:
    """WebNLG, and DeepNLG for its annotated plans. A `source` may lack the second, and nothing is then downloaded."""
    release = find_release(WEBNLG, source)
    annotated = local_release(DEEPNLG, source) if source else find_release(DEEPNLG, None)
    if annotated is None:
        log.warning("There is no %s beside %s, so every plan is derived", DEEPNLG, source)
    return release, annotated


def make_rows(
    entries: dict[str, list[Entry]], test_types: list[str] | None, annotations: "Annotations", left_out: Counter[str]
) -> dict[str, list[Row]]:
    """For each split, the rows of its entries, with a plan for each text.

    Args:
        entries: the entries of each split.
        test_types: the instance type of each test entry, if they are known.
        annotations: the annotated plans. A text that has none gets a derived one.
        left_out: counts the empty texts.
    """
    rows: dict[str, list[Row]] = {split: [] for split in entries}
    for split in entries:
        for place, entry in enumerate(tqdm(entries[split], split, leave=False, disable=None)):
            known = [annotations.plan(entry, text) for text in entry.texts]
            pairs = [
                (text, plan or align(entry.triples, text, triple_language()))
                for text, plan in zip(entry.texts, known, strict=True)
            ]
            origins = ["deepnlg" if plan else "derived" for plan in known]
            kind = test_types[place] if test_types and split == "test" else None
            row = entry_row(entry, pairs, plan_origins=origins, type=kind, deepnlg_split=annotations.split(entry))
            rows[split].append(row)
            left_out[f"{split} texts: empty"] += len(entry.references) - len(entry.texts)
    return rows


def describe(release: Release, annotated: Release | None, rows: dict[str, list[Row]]) -> Description:
    """The card of the dataset whose `rows` come from the two releases of `find_releases`."""
    sources, credits = release.checksums(), _CREDITS
    if annotated:
        sources |= {f"{DEEPNLG}/{name}": checksum for name, checksum in annotated.checksums().items()}
        credits += f"\n{deepnlg.CREDITS}"
    card = Description("WebNLG 2020 English, with plans", _SUMMARY, credits, ["cc-by-nc-sa-4.0"], sources, {})
    for split in rows:
        counts = Counter(origin for row in rows[split] for origin in row["plan_origins"])
        card.settings.update({f"{split} plans, {origin}": f"{count:,}" for origin, count in sorted(counts.items())})
    return replace(card, rows=_ROWS, tags=TAGS, default_config="entries")


class Annotations:
    """DeepNLG's plans and splits, to be looked up for entries of the later release."""

    def __init__(self, release: Release | None) -> None:
        self._plans: dict[tuple[frozenset[_Ends], str], list[list[_Ends]]] = {}
        self._splits: dict[frozenset[_Ends], str] = {}
        for split, entries in release.read().items() if release else ():
            for entry in entries:
                ends = _ends(entry)
                self._splits[frozenset(ends)] = split
                # Two triples between the same values could not be told apart.
                for text, plan in usable_plans(entry) if len(set(ends)) == len(ends) else ():
                    self._plans[frozenset(ends), _letters(text)] = [[ends[i] for i in sentence] for sentence in plan]

    def split(self, entry: Entry) -> str | None:
        return self._splits.get(frozenset(_ends(entry)))

    def plan(self, entry: Entry, text: str) -> Plan | None:
        ends = _ends(entry)
        plan = self._plans.get((frozenset(ends), _letters(text))) if len(set(ends)) == len(ends) else None
        return [[ends.index(pair) for pair in sentence] for sentence in plan] if plan else None


def _ends(entry: Entry) -> list[_Ends]:
    return [(_letters(triple.subject), _letters(triple.object)) for triple in map(Triple.plain, entry.triples)]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))
