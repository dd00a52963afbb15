import random

import datasets
import pytest

from nlg_recipes.corpora.checks import everyday_checks, find_responses, rel2text_checks
from nlg_recipes.corpora.everyday import everyday_rows
from nlg_recipes.corpora.faults import Example, Faults, difference
from nlg_recipes.triples.triple import Triple

TRIPLES = [("Orla Lamp", "designedBy", "Bo Vale"), ("Orla Lamp", "weight", "3 kg"), ("Orla Lamp", "isDimmable", "yes")]
TEXT = "The Orla Lamp was designed by Bo Vale. It weighs 3 kg. It is dimmable."


@pytest.fixture(scope="module")
def everyday():
    return everyday_checks(random.Random(0), 25)


def test_a_difference_is_the_least_span():
    assert difference(["a", "b", "b", "c"], ["a", "b", "c"]) == (2, 3, [])
    assert difference(["a", "b"], ["a", "x", "y", "b"]) == (1, 1, ["x", "y"])


def test_a_changed_triple_is_labelled_and_so_are_the_words_that_stated_it():
    right, seen = Example.right(TRIPLES, TEXT), set()
    faults = Faults([*right.triples, Triple("Kiln", "firedBy", "Ida Moss")], random.Random(0))
    for _ in range(200):
        example = faults.changed(right, 0.0)
        pairs = list(zip(example.triples, example.verdicts, strict=True))
        assert all((verdict == "stated") == (triple in right.triples) for triple, verdict in pairs)
        seen |= set(pairs)
        if [triple.predicate for triple in example.triples] == ["designedBy", "isDimmable"]:
            claimed = [word for word, label in zip(example.words, example.support, strict=True) if label]
            assert claimed == ["It", "weighs", "3", "kg."]
            seen.add("dropped")
    wrong = [
        ("Bo Vale", "designedBy", "Orla Lamp"),
        ("Orla Lamp", "weight", "3 lb"),
        ("Orla Lamp", "isDimmable", "false"),
    ]
    assert {"dropped", *((triple, "contradicted") for triple in wrong)} <= seen


def test_held_out_texts_stay_as_they_were_written(everyday):
    written = [
        (text, place < 2)
        for row in everyday_rows("validation")[:25]
        for place, text in enumerate(
            [" ".join(row["sentences"]), row["paraphrase"], *(w["text"] for w in row["wrong"])]
        )
    ]
    assert [(row["text"], row["faithful"]) for row in everyday["validation"]] == written


def test_every_triple_and_word_has_a_label_and_a_seed_gives_the_same_rows(everyday):
    for row in everyday["train"]:
        assert (len(row["verdicts"]), len(row["support"])) == (len(row["triples"]), len(row["text"].split()))
        assert row["kind"] != "wrong" or not row["faithful"]
    assert everyday_checks(random.Random(0), 25) == everyday


def test_no_relation_of_rel2text_is_in_two_splits(corpora):
    rows = rel2text_checks(find_responses(corpora), 600, random.Random(0))
    train, dev, test = ({triple[1] for row in part for triple in row["triples"]} for part in rows.values())
    assert not train & (dev | test) and not dev & test
    assert [sum(row["faithful"] == label for row in rows["test"]) for label in (True, False)] == [672, 279]


def test_the_command_builds_a_dataset_that_opens(corpora, nlg, tmp_path):
    nlg("build", "checks", "--out", tmp_path / "data", "--source", corpora, "--responses", 20, "--webnlg-texts", 0)
    splits = datasets.load_dataset(str(tmp_path / "data"), cache_dir=str(tmp_path / "cache"))
    assert {name: set(rows["corpus"]) for name, rows in splits.items()} == {
        name: {"everyday", "rel2text"} for name in ("train", "validation", "test")
    }
    assert "apache-2.0" in (tmp_path / "data/README.md").read_text()
