import json
from collections import Counter

import pytest
from facts import FERRY, FERRY_TEXT, LIGHT, LIGHT_PLAN, LIGHT_TEXT, benchmark_xml, entry_xml
from forest import EXAMPLES, ROOT
from hypothesis import given
from hypothesis import strategies as st

from nlg_recipes.corpora.user_triples import build_triples, merge_repeats, split_entries
from nlg_recipes.errors import NlgError
from nlg_recipes.triples.triple import Entry, Reference, Triple

NO_SPLITS = {"validation": 0, "test": 0}
TEXT = "Mill Bridge crosses the Ansel."


def json_lines(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("a.jsonl", json.dumps({"triples": [["Mill Bridge", "crosses", "Ansel"]], "references": [TEXT]}), {}),
        ("a.xml", benchmark_xml(entry_xml("Id1", [Triple("Mill Bridge", "crosses", "Ansel")], [TEXT])), {}),
        ("a.csv", f"Name;crosses;Text\nMill Bridge;Ansel;{TEXT}\n", {"subject": "name", "references": "text"}),
        (
            "a.tsv",
            f"subject\tpredicate\tobject\ttext\nMill Bridge\tcrosses\tAnsel\t{TEXT}\n",
            {"references": "text"},
        ),
        (
            "a.ttl",
            f'@prefix : <http://example.org/> .\n:Mill_Bridge :crosses "Ansel" ; :text "{TEXT}" .',
            {"references": "text"},
        ),
    ],
    ids=["json", "xml", "wide", "long", "turtle"],
)
def test_every_format_gives_the_same_row(name, content, options, tmp_path, rows):
    (tmp_path / name).write_text(content)
    build_triples(tmp_path / "out", tmp_path / name, **NO_SPLITS, **options)
    [row] = rows(tmp_path / "out", "pairs")
    assert [Triple(*triple).plain() for triple in row["triples"]] == [("Mill Bridge", "crosses", "Ansel")]
    assert (row["text"], row["plan"]) == (TEXT, [[0]])


def test_a_repeated_set_is_one_entry_and_the_card_counts_what_is_left_out(tmp_path, rows):
    respelled = [[field.upper() for field in triple.plain()] for triple in reversed(LIGHT)]
    other = LIGHT_TEXT.replace("finished", "built")
    records = [
        {"triples": LIGHT, "references": [LIGHT_TEXT]},
        {"triples": FERRY},
        {"triples": [["a", "b"]], "references": [FERRY_TEXT]},
        {"triples": respelled, "references": [other, LIGHT_TEXT]},
        {"triples": [["Hall", "height", None]], "references": ["The hall is tall."]},
    ]
    source = json_lines(tmp_path / "sets.jsonl", records)
    with pytest.raises(NlgError, match=r"sets\.jsonl:3: a triple has"):
        build_triples(tmp_path / "out", source, **NO_SPLITS)
    description = build_triples(tmp_path / "out", source, skip_invalid=True, **NO_SPLITS)
    assert description.left_out == {
        "set without a text": 1,
        "set without a fact": 1,
        "malformed set": 1,
        "repeated text": 1,
    }
    [row] = rows(tmp_path / "out", "entries")
    assert (row["references"], row["plans"]) == ([LIGHT_TEXT, other], [LIGHT_PLAN, LIGHT_PLAN])


def numbered(numbers):
    return [Entry(str(n), (Triple(f"Hall {n}", "seats", str(n)),), (Reference(f"It seats {n}."),)) for n in numbers]


@given(st.lists(st.integers(0, 40), min_size=3, unique=True), st.integers(), st.randoms(note_method_calls=False))
def test_each_set_is_in_exactly_one_split_whatever_the_files_order(numbers, seed, rng):
    def draw(order):
        splits = split_entries(merge_repeats(numbered(order), Counter()), 0.1, 0.1, seed)
        return [[int(entry.id) for entry in entries] for entries in splits.values()]

    splits = draw(numbers)
    assert all(splits)
    assert sorted(number for split in splits for number in split) == sorted(numbers)
    assert draw(rng.sample(numbers * 2, 2 * len(numbers))) == splits


def test_the_shares_give_the_sizes_and_the_seed_the_draw():
    first, second = (split_entries(numbered(range(200)), 0.2, 0.05, seed) for seed in (0, 1))
    assert {split: len(entries) for split, entries in first.items()} == {"train": 150, "validation": 40, "test": 10}
    assert set(first["test"]) != set(second["test"])


@pytest.mark.parametrize(
    ("references", "options", "message"),
    [
        ([], {}, "no usable set has a reference text; --references"),
        ([FERRY_TEXT], {}, r"too few distinct sets with a text \(1\)"),
        ([FERRY_TEXT], {"validation": 10}, "shares that add up to less than 1"),
        ([FERRY_TEXT], {"test": float("nan")}, "shares that add up to less than 1"),
    ],
)
def test_what_cannot_make_a_dataset_is_refused(references, options, message, tmp_path):
    source = json_lines(tmp_path / "sets.jsonl", [{"triples": FERRY, "references": references}] * 3)
    with pytest.raises(NlgError, match=message):
        build_triples(tmp_path / "out", source, **options)
    assert list(tmp_path.iterdir()) == [source]


def test_the_script_builds_the_same_and_the_card_claims_nothing_of_webnlg(python, tmp_path):
    options = ["--source", EXAMPLES / "trails.csv", "--subject", "trail", "--references", "text", "--seed", 3]
    python(ROOT / "dataset_builders/triples.py", *options, "--out", tmp_path / "script", preload=())
    description = build_triples(tmp_path / "out", EXAMPLES / "trails.csv", seed=3, subject="trail", references="text")
    card = (tmp_path / "out/README.md").read_text()
    assert (tmp_path / "script/README.md").read_text() == card
    assert description.licences == ["unknown"]
    assert not [word for word in ("webnlg", "dbpedia", "cc-by", "cc by", str(ROOT)) if word.lower() in card.lower()]
