"""The DeepNLG dataset: sets of triples with the annotated plans of their texts."""

from collections import Counter
from pathlib import Path

from nlg_recipes.corpora.card import Description
from nlg_recipes.corpora.downloads import sha256
from nlg_recipes.corpora.entry_rows import ROWS, TAGS, entry_row, write_dataset
from nlg_recipes.corpora.folder import check_replaceable
from nlg_recipes.corpora.releases import DEEPNLG, find_release
from nlg_recipes.corpora.rows import Row
from nlg_recipes.triples.plans import usable_plans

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
    """Write the dataset to `out`, from a folder or from the publisher."""
    check_replaceable(out, "deepnlg")
    release, seen = find_release(DEEPNLG, source), set()
    sources = {name: sha256(path) for name, path in release.files.items()}
    about = Description("DeepNLG: plans for WebNLG", _SUMMARY, CREDITS, ["cc-by-nc-sa-4.0"], sources, {})
    about.rows, about.tags, about.default_config = _ROWS, TAGS, "entries"

    def rows_of(split: str) -> list[Row]:
        rows, faults, unplanned = [], Counter[str](), 0
        for _, entry in release.entries(split):
            if split == "train":
                seen.add(entry.category)
            kind = None if split != "test" else "seen" if entry.category in seen else "unseen-category"
            if pairs := usable_plans(entry, faults):
                rows.append(entry_row(entry, pairs, type=kind))
            else:
                unplanned += 1
        if unplanned:
            about.left_out[f"{split} entries: no usable plan"] = unplanned
        about.left_out.update({f"{split} texts: {reason}": count for reason, count in faults.items()})
        return rows

    write_dataset(out, "deepnlg", about, rows_of, "annotated plans")
    return about
