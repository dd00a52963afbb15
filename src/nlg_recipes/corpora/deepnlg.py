"""The DeepNLG dataset: sets of triples with the annotated plans of their texts."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from nlg_recipes.corpora.card import Description
from nlg_recipes.corpora.entry_rows import ROWS, TAGS, entry_row, write_entries
from nlg_recipes.corpora.folder import new_dataset
from nlg_recipes.corpora.releases import DEEPNLG, Release, find_release
from nlg_recipes.corpora.rows import Row
from nlg_recipes.triples.plans import usable_plans
from nlg_recipes.triples.triple import Entry

_SUMMARY = """\
Sets of RDF triples, English texts that state them, and each text's plan: the order of the triples, and their
grouping into sentences. A plan is kept if it has each triple of its entry exactly once, and an entry if it has
such a plan. Empty sentences are dropped from a plan."""

CREDITS = """\
- The enriched WebNLG 2017 corpus, version 1.6, by Castro Ferreira, Moussallem, Krahmer and Wubben (2018), on which
  DeepNLG (Castro Ferreira, van der Lee, van Miltenburg and Krahmer, 2019) is built:
  <https://github.com/ThiagoCF05/webnlg>, commit `711a8ca`. Its texts are from WebNLG (Gardent, Shimorina, Narayan
  and Perez-Beltrachini, 2017). It is licensed CC BY-NC-SA 4.0, which **forbids commercial use**."""

_ROWS = f"{ROWS}\n| `type` | in test, `seen` or `unseen-category`: whether train has the category |"


def build_deepnlg(out: Path, source: Path | None = None) -> Description:
    """Write the dataset to `out`, from the folder `source` or from the publisher."""
    with new_dataset(out, "deepnlg") as dataset:
        release = find_release(DEEPNLG, source)
        write_entries(dataset, make_rows(release.read(), dataset.left_out), "annotated plans")
        return dataset.describe(describe(release))


def make_rows(entries: dict[str, list[Entry]], left_out: Counter[str]) -> dict[str, list[Row]]:
    """For each split, the rows of the entries that have a usable plan. `left_out` counts the rest."""
    seen = {entry.category for entry in entries["train"]}
    rows: dict[str, list[Row]] = {split: [] for split in entries}
    for split in entries:
        faults: Counter[str] = Counter()
        for entry in entries[split]:
            kind = None if split != "test" else "seen" if entry.category in seen else "unseen-category"
            if pairs := usable_plans(entry, faults):
                rows[split].append(entry_row(entry, pairs, type=kind))
            else:
                left_out[f"{split} entries: no usable plan"] += 1
        left_out.update({f"{split} texts: {reason}": count for reason, count in faults.items()})
    return rows


def describe(release: Release) -> Description:
    """The card of the dataset that is built from this release."""
    card = Description("DeepNLG: plans for WebNLG", _SUMMARY, CREDITS, ["cc-by-nc-sa-4.0"], release.checksums(), {})
    return replace(card, rows=_ROWS, tags=TAGS, default_config="entries")
