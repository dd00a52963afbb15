"""The dataset that a checker learns from and is scored on: triples, a text, and what is wrong with it."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import pyarrow as pa

from nlg_recipes.corpora import everyday, rel2text, webnlg
from nlg_recipes.corpora.card import Description
from nlg_recipes.corpora.downloads import download, sha256
from nlg_recipes.corpora.faults import UNKNOWN, Example, Faults, difference
from nlg_recipes.corpora.folder import DatasetWriter, new_dataset
from nlg_recipes.corpora.releases import Release
from nlg_recipes.corpora.rows import Row
from nlg_recipes.errors import InputError, NlgError
from nlg_recipes.files import read_lines
from nlg_recipes.triples.triple import Triple, plain_predicate

_RESPONSES = "rel2text_raw_annotated.tsv"
_RESPONSES_ADDRESS = (
    "https://raw.githubusercontent.com/kasnerz/rel2text/fdc510fbf2f6a85425cd5739d5451224262bb448/data/orig/rel2text"
)
_RESPONSES_SHA256 = "9e164fb36366149e69c4d059315afab06ed01ecf65b91d075719e85ca8c7c7fa"
# Half of the outputs that people rated in 2017 are of these categories, which were then held out.
_HELD_OUT = ("Artist", "Athlete", "CelestialBody", "MeanOfTransportation", "Politician")
_TEXT = pa.string()
SCHEMA = pa.schema(
    {"id": _TEXT, "corpus": _TEXT, "kind": _TEXT, "triples": pa.list_(pa.list_(_TEXT)), "text": _TEXT}
    | {"faithful": pa.bool_(), "verdicts": pa.list_(_TEXT), "support": pa.list_(pa.int8())}
)

_SUMMARY = """\
Right and wrong texts for sets of triples. Validation and test hold the everyday sets' texts and Rel2Text's responses
as they were written, from domains and relations that train lacks. In train, many triples are changed by rule, and
several wrong texts are merged into one, so that each example teaches more."""
_CREDITS = """\
- The everyday sets, their texts and their labels are model-written and model-labelled, and licensed Apache-2.0.
- Rel2Text and the labels of its responses, by Kasner, Konstas and Dušek (2023), licensed Apache-2.0.
- WebNLG 3.0, by Gardent and others (2017) and Castro Ferreira and others (2020), licensed CC BY-NC-SA 4.0, which
  **forbids commercial use**. A build with `--webnlg-texts 0` has none of it."""
_ROWS = """\
| column | content |
| --- | --- |
| `id`, `corpus` | where the example is from |
| `kind` | how it was made; scores are also given by it |
| `triples`, `text` | what is checked |
| `faithful` | whether the text states every triple and nothing else |
| `verdicts` | for each triple `stated`, `missing`, `contradicted`, or `unstated` for either of the last two |
| `support` | for each blank-separated word: 0 supported, -1 unknown, or from 1 the number of a group of words that \
holds an unsupported claim |"""


def build_checks(out: Path, source: Path | None, responses: int, webnlg_texts: int, seed: int) -> Description:
    """Write the dataset to `out`. The other arguments are the options of `nlg build checks`."""
    with new_dataset(out, "checks") as dataset:
        rng, files = Random(seed), find_responses(source)
        releases = webnlg.find_releases(source) if webnlg_texts else None
        parts = [everyday_checks(rng), rel2text_checks(files, responses, rng)]
        write_checks(dataset, [*parts, *([webnlg_checks(*releases, webnlg_texts, rng)] if releases else [])], rng)
        return dataset.describe(describe(files, releases and releases[0], seed))


def everyday_checks(rng: Random, most: int | None = None) -> dict[str, list[Row]]:
    """The rows of each split, from its first `most` sets."""
    sets = {split: everyday.everyday_rows(split)[:most] for split in everyday.SPLITS}
    faults = Faults([Triple(*triple) for row in sets["train"] for triple in row["triples"]], rng)
    return {
        split: [
            _row(row["id"], "everyday", kind, example)
            for row in rows
            for kind, example in (_to_learn(row, faults, rng) if split == "train" else _as_written(row))
        ]
        for split, rows in sets.items()
    }


def _right_texts(row: Row) -> list[Example]:
    return [Example.right(row["triples"], text) for text in (" ".join(row["sentences"]), row["paraphrase"])]


def _as_written(row: Row) -> Iterator[tuple[str, Example]]:
    rights = _right_texts(row)
    yield from zip(("plain", "paraphrase"), rights, strict=True)
    for wrong in row["wrong"]:
        kind = next(kind for kind in ("contradicted", "missing", "unsupported") if wrong[kind])
        yield kind, _edited(row, _nearest(rights, wrong), [wrong])


def _to_learn(row: Row, faults: Faults, rng: Random) -> Iterator[tuple[str, Example]]:
    plain, paraphrase = rights = _right_texts(row)
    yield "paraphrase", faults.added(paraphrase) if rng.random() < 0.3 else paraphrase
    if rng.random() < 0.2:
        yield "plain", faults.added(plain) if rng.random() < 0.5 else plain
    if rng.random() < 0.7:
        yield "changed", faults.changed(rng.choice(rights), 0.4)
    for right in rights:
        groups: list[list[Row]] = []
        for wrong in (wrong for wrong in row["wrong"] if _nearest(rights, wrong) is right):
            if group := next((group for group in groups if all(_apart(right, wrong, other) for other in group)), None):
                group.append(wrong)
            else:
                groups.append([wrong])
        yield from (("wrong", _edited(row, right, group)) for group in groups)


def _nearest(rights: Sequence[Example], wrong: Row) -> Example:
    """The right text that the wrong one was made from."""

    def size(right: Example) -> int:
        start, end, words = difference(right.words, wrong["text"].split())
        return end - start + len(words)

    return min(rights, key=size)


def _apart(right: Example, first: Row, second: Row) -> bool:
    """Whether two wrong texts change different words and facts, so that one text can have both faults."""
    spans = sorted(difference(right.words, wrong["text"].split())[:2] for wrong in (first, second))
    facts = [{*wrong["contradicted"], *wrong["missing"]} for wrong in (first, second)]
    return spans[0][1] < spans[1][0] and not facts[0] & facts[1]


def _edited(row: Row, right: Example, wrongs: Sequence[Row]) -> Example:
    words, support, verdicts = list(right.words), list(right.support), dict[Triple, str]()
    edits = [(difference(right.words, wrong["text"].split()), wrong) for wrong in wrongs]
    for group, ((start, end, new), wrong) in enumerate(sorted(edits, key=lambda edit: -edit[0][0]), 1):
        claims = wrong["unsupported"] or (wrong["contradicted"] and len(new) >= end - start)
        words[start:end], support[start:end] = new, [group if claims else UNKNOWN] * len(new)
        if wrong["contradicted"]:  # the words around a changed one share in the false claim
            for place in range(max(0, start - 2), min(len(words), start + len(new) + 2)):
                support[place] = support[place] or (group if claims else UNKNOWN)
        for verdict in ("missing", "contradicted"):
            verdicts |= {Triple(*row["triples"][place]): verdict for place in wrong[verdict]}
    return Example(right.triples, words, [verdicts.get(triple, "stated") for triple in right.triples], support)


def find_responses(source: Path | None) -> dict[str, Path]:
    """Rel2Text's splits, and under `responses` all that its crowd wrote, with labels."""
    files = rel2text.find_rel2text(source)
    found = next(files["train"].parent.glob(f"{_RESPONSES}*"), None)
    if source and not found:
        raise NlgError(f"{source} has no {_RESPONSES} beside Rel2Text's train.json")
    return files | {"responses": found or download(f"{_RESPONSES_ADDRESS}/{_RESPONSES}", _RESPONSES_SHA256)}


def rel2text_checks(files: dict[str, Path], most: int, rng: Random) -> dict[str, list[Row]]:
    """The responses that are labelled `ok` or `corrupted`, split by relation. Train has `most`, half of each."""
    split_of = {
        plain_predicate(row["category"]): split
        for split in ("validation", "test")
        for row in rel2text.read_rel2text(files[split])
    }
    found: dict[str, list[tuple[str, str, Example]]] = {split: [] for split in everyday.SPLITS}
    try:
        for number, line in enumerate(csv.DictReader(read_lines(files["responses"]), delimiter="\t"), 1):
            example = Example.right([(line["head"], line["relation"], line["tail"])], line["response"])
            if line["state"] == "corrupted":
                example = replace(example, verdicts=["unstated"], support=[UNKNOWN] * len(example.words))
            if line["state"] in ("ok", "corrupted") and example.triples and example.words:
                split = split_of.get(plain_predicate(line["relation"]), "train")
                found[split].append((f"responses/{number}", line["state"], example))
    except (KeyError, AttributeError, csv.Error):
        raise InputError(str(files["responses"]), None, "not Rel2Text's table of responses") from None
    faults = Faults([example.triples[0] for *_, example in found["train"]], rng)
    right, wrong = ([item for item in found["train"] if item[1] == state] for state in ("ok", "corrupted"))
    found["train"] = rng.sample(wrong, min(len(wrong), most // 2))
    for name, kind, example in rng.sample(right, min(len(right), most // 2)):
        found["train"].append((name, kind, faults.added(example) if rng.random() < 0.5 else example))
    return {split: [_row(name, "rel2text", kind, example) for name, kind, example in found[split]] for split in found}


def webnlg_checks(release: Release, annotated: Release | None, most: int, rng: Random) -> dict[str, list[Row]]:
    """Training rows from so many entries, none of them like those that WebNLG 2017 tested."""
    annotations = webnlg.Annotations(annotated)
    entries = [
        entry
        for entry in release.read()["train"]
        if entry.texts and entry.category not in _HELD_OUT and annotations.split(entry) != "test"
    ]
    entries = rng.sample(entries, min(most, len(entries)))
    faults, rows = Faults([triple for entry in entries for triple in entry.triples], rng), []
    for entry in entries:
        if (example := Example.right(entry.triples, rng.choice(entry.texts))).triples:
            example = faults.changed(example, 0.3) if rng.random() < 0.5 else example
            rows.append(
                _row(
                    entry.id,
                    "webnlg",
                    "reference",
                    faults.added(example) if example.faithful and rng.random() < 0.6 else example,
                )
            )
    return {"train": rows}


def write_checks(dataset: DatasetWriter, corpora: Sequence[dict[str, list[Row]]], rng: Random) -> None:
    """Write the config `checks` from each corpus's rows by split. Train is shuffled, so any slice has all corpora."""
    for split in everyday.SPLITS:
        rows = [row for corpus in corpora for row in corpus.get(split, ())]
        if split == "train":
            rng.shuffle(rows)
        dataset.write("checks", split, rows, "with faults by rule" if split == "train" else "as written", SCHEMA)


def describe(files: dict[str, Path], release: Release | None, seed: int) -> Description:
    """The card of the dataset that is built from Rel2Text's `files` and any `release` of WebNLG."""
    sources = everyday.describe().sources | {path.name: sha256(path) for path in files.values()}
    sources |= release.checksums() if release else {}
    licence = "cc-by-nc-sa-4.0" if release else "apache-2.0"
    card = Description("Right and wrong texts for triples", _SUMMARY, _CREDITS, [licence], sources, {"seed": seed})
    return replace(card, rows=_ROWS, tags=("data-to-text", "faithfulness"), default_config="checks")


def _row(name: str, corpus: str, kind: str, example: Example) -> Row:
    about = {"id": name, "corpus": corpus, "kind": kind, "triples": list(map(list, example.triples))}
    labels = {"faithful": example.faithful, "verdicts": example.verdicts, "support": example.support}
    return about | {"text": " ".join(example.words)} | labels
