"""The WebNLG 2020 dataset, with a plan for every text."""

import logging
from collections import Counter
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from nlg_recipes.corpora import deepnlg
from nlg_recipes.corpora.card import Description
from nlg_recipes.corpora.downloads import sha256
from nlg_recipes.corpora.entry_rows import ROWS, TAGS, entry_row, write_dataset
from nlg_recipes.corpora.folder import check_replaceable
from nlg_recipes.corpora.releases import DEEPNLG, WEBNLG, Release, find_release, local_release
from nlg_recipes.corpora.rows import Row
from nlg_recipes.corpora.treebanks import SPLITS
from nlg_recipes.triples.alignment import align
from nlg_recipes.triples.instance_types import instance_types
from nlg_recipes.triples.plans import usable_plans
from nlg_recipes.triples.triple import Entry, Plan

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
    """Write the dataset to `out`, from a folder or from the publishers."""
    check_replaceable(out, "webnlg")
    release = find_release(WEBNLG, source)
    annotated = local_release(DEEPNLG, source) if source else find_release(DEEPNLG, None)
    if annotated is None:
        log.warning("There is no %s beside %s, so every plan is derived", DEEPNLG, source)
    sources = {name: sha256(path) for name, path in release.files.items()}
    sources |= {f"{DEEPNLG}/{name}": sha256(path) for name, path in (annotated.files if annotated else {}).items()}
    credits = f"{_CREDITS}\n{deepnlg.CREDITS}" if annotated else _CREDITS
    about = Description("WebNLG 2020 English, with plans", _SUMMARY, credits, ["cc-by-nc-sa-4.0"], sources, {})
    about.rows, about.tags, about.default_config = _ROWS, TAGS, "entries"
    annotations = _Annotations(annotated)

    def rows_of(split: str) -> list[Row]:
        entries = list(release.entries(split))
        types = None
        if split == "test" and (path := release.types_file):
            types = instance_types([replace(entry, id=own) for own, entry in entries], path, path)
        rows = []
        for place, (_, entry) in enumerate(tqdm(entries, split, leave=False, disable=None)):
            known = [annotations.plan(entry, text) for text in entry.texts]
            pairs = [(text, plan or align(entry.triples, text)) for text, plan in zip(entry.texts, known, strict=True)]
            origins = ["deepnlg" if plan else "derived" for plan in known]
            kind, held = types[place] if types else None, annotations.split(entry)
            rows.append(entry_row(entry, pairs, plan_origins=origins, type=kind, deepnlg_split=held))
        if empty := sum(len(entry.references) - len(entry.texts) for _, entry in entries):
            about.left_out[f"{split} texts: empty"] = empty
        counts = Counter(origin for row in rows for origin in row["plan_origins"])
        about.settings.update({f"{split} plans, {origin}": f"{count:,}" for origin, count in sorted(counts.items())})
        return rows

    write_dataset(out, "webnlg", about, rows_of, "official, with plans")
    return about


class _Annotations:
    """DeepNLG's plans and splits, to be looked up for entries of the later release."""

    def __init__(self, release: Release | None) -> None:
        self._plans: dict[tuple[frozenset[_Ends], str], list[list[_Ends]]] = {}
        self._splits: dict[frozenset[_Ends], str] = {}
        for split in SPLITS:
            for _, entry in release.entries(split) if release else ():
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
        return [[ends.index(own) for own in sentence] for sentence in plan] if plan else None


def _ends(entry: Entry) -> list[_Ends]:
    return [(_letters(triple.subject), _letters(triple.object)) for triple in (own.plain() for own in entry.triples)]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))
