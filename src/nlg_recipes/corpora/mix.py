"""One dataset of triples from shares of several built ones."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from huggingface_hub import DatasetCard

from nlg_recipes.corpora.card import Description
from nlg_recipes.corpora.downloads import sha256
from nlg_recipes.corpora.entry_rows import ROWS, write_entries
from nlg_recipes.corpora.folder import MANIFEST, new_dataset
from nlg_recipes.corpora.rows import Row
from nlg_recipes.corpora.splits import ENTRIES, evenly, open_splits
from nlg_recipes.errors import NlgError
from nlg_recipes.markdown import escape

_COLUMNS = ["id", "category", "triples", "references", "plans"]
_SUMMARY = "Sets of triples with texts and plans, taken evenly from several datasets. Score on their own test splits."
_MOST_VALIDATION = 100  # of each part, so that the largest does not choose the checkpoint alone


def build_mix(out: Path, parts: Mapping[Path, int | None], held_out: Collection[str] = ()) -> Description:
    """Write the dataset to `out`.

    Args:
        out: The new dataset's folder.
        parts: Built datasets of triples, each with the most training entries to take of it, or None for all.
        held_out: Categories to leave out of train. Validation then has all of their entries and no other, so that it
            shows what a model does with categories that it has not met.
    """
    if absent := [folder for folder in parts if not (folder / MANIFEST).is_file()]:
        raise NlgError(f"{absent[0]} is no dataset of `nlg build`")
    held = {name.casefold() for name in held_out}
    with new_dataset(out, "mix") as dataset:
        rows: dict[str, list[Row]] = {"train": [], "validation": []}
        for folder, most in parts.items():
            for split, whole in open_splits(str(folder), ENTRIES).items():
                if split in rows:
                    rows[split] += [_mixed_row(row, folder.name) for row in _share(whole, split, most, held)]
        if unknown := held and held - {row["category"].casefold() for row in rows["validation"]}:
            raise NlgError(f"no validation split has the category {min(unknown)!r}")
        write_entries(dataset, rows, "mixed")
        return dataset.describe(_describe(parts, held_out))


def _share(whole: Any, split: str, most: int | None, held: set[str]) -> Any:
    if not held:
        return evenly(whole, most if split == "train" else _MOST_VALIDATION)
    is_held = [(category or "").casefold() in held for category in whole["category"]]
    kept = whole.select(
        [place for place, flag in enumerate(is_held) if flag != (split == "train")], keep_in_memory=True
    )
    return evenly(kept, most) if split == "train" else kept


def _mixed_row(row: Row, part: str) -> Row:
    drafts = row.get("drafts") or [None] * len(row["references"])  # only post-edits have any
    return {**{name: row[name] for name in _COLUMNS}, "id": f"{part}/{row['id']}", "drafts": drafts}


def _describe(parts: Mapping[Path, int | None], held_out: Collection[str]) -> Description:
    credits, licences = [], set[str]()
    for folder in parts:
        header = DatasetCard.load(folder / "README.md").data
        names = [header.license] if isinstance(header.license, str) else header.license or []
        credits.append(f"- {escape(header.pretty_name or folder.name)} ({escape(', '.join(names))}); see its card.")
        licences.update(names)
    sources = {f"{folder.name}/{MANIFEST}": sha256(folder / MANIFEST) for folder in parts}
    shares: dict[str, object] = {f"training entries of {folder.name}": most or "all" for folder, most in parts.items()}
    shares |= {"held-out categories": ", ".join(held_out)} if held_out else {}
    card = Description("A mix of datasets of triples", _SUMMARY, "\n".join(credits), sorted(licences), sources, shares)
    return replace(card, rows=ROWS, tags=("data-to-text",), default_config=ENTRIES)
