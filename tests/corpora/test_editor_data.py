import gzip
import json

import pytest
from datasets import load_dataset
from forest import ROOT

from nlg_recipes import NlgError
from nlg_recipes.corpora.encyclopedia import build_encyclopedia
from nlg_recipes.corpora.everyday import SPLITS, build_everyday, everyday_rows
from nlg_recipes.corpora.mix import build_mix
from nlg_recipes.corpora.post_edits import build_post_edits
from nlg_recipes.corpora.rel2text import build_rel2text
from nlg_recipes.triples.plans import plan_fault


@pytest.fixture
def rel2text_source(tmp_path):
    """Model-written items in the publisher's layout."""
    for name, relations in {
        "train.json.gz": ["pilot", "berth", "cargo"],
        "dev.json": ["crew"],
        "test.json": ["flag"],
    }.items():
        items = [
            {"in": f"<head> MV Petrel <rel> {relation} <tail> A <b>", "out": f"Its  {relation}."}
            for relation in relations
        ]
        content = json.dumps({"data": items}).encode()
        (tmp_path / name).write_bytes(gzip.compress(content) if name.endswith(".gz") else content)
    return tmp_path


def test_the_script_builds_rel2text(python, rel2text_source, tmp_path):
    python(ROOT / "dataset_builders/rel2text.py", "--source", rel2text_source, "--out", tmp_path / "out", preload=())
    rows = load_dataset(str(tmp_path / "out"), "entries", split="train")
    assert list(rows["category"]) == ["berth", "cargo", "pilot"]
    assert (rows[0]["triples"], rows[0]["references"]) == ([["MV Petrel", "berth", "A <b>"]], ["Its berth."])


def test_a_damaged_or_absent_rel2text_is_named(rel2text_source, tmp_path):
    (rel2text_source / "dev.json").write_text('{"data": [{"in": "no markers", "out": "x"}]}')
    with pytest.raises(NlgError, match=r"dev\.json: not a file of Rel2Text, at item 1"):
        build_rel2text(tmp_path / "out", rel2text_source)
    with pytest.raises(NlgError, match="holds no Rel2Text"):
        build_rel2text(tmp_path / "out", tmp_path / "nowhere")


def test_the_real_rel2text_has_its_published_sizes(corpora, tmp_path):
    splits = build_rel2text(tmp_path / "out", corpora).splits
    assert [split.rows for split in splits if split.config == "entries"] == [3155, 326, 616]


def test_the_everyday_sets_have_valid_plans_and_share_no_domain():
    domains = [{row["category"] for row in everyday_rows(split)} for split in SPLITS]
    assert sum(map(len, domains)) == len(set().union(*domains))
    for row in (row for split in SPLITS for row in everyday_rows(split)):
        assert (plan_fault(row["plan"], len(row["triples"])), len(row["plan"])) == (None, len(row["sentences"]))


def test_a_mix_keeps_the_drafts_of_post_edits(rel2text_source, tmp_path):
    build_rel2text(tmp_path / "few", rel2text_source)
    build_post_edits(tmp_path / "edits")
    build_mix(tmp_path / "mix", {tmp_path / "few": 1, tmp_path / "edits": 50})
    plain, *edited = load_dataset(str(tmp_path / "mix"), "pairs", split="train")
    assert plain["draft"] is None
    assert {row["draft"] == row["text"] for row in edited} == {True, False}


def test_a_mix_takes_its_shares_and_no_test_split(rel2text_source, tmp_path):
    build_rel2text(tmp_path / "few", rel2text_source)
    build_everyday(tmp_path / "everyday")
    build_mix(tmp_path / "mix", {tmp_path / "few": None, tmp_path / "everyday": 5})
    splits = load_dataset(str(tmp_path / "mix"), "entries")
    assert sorted(splits) == ["train", "validation"]
    assert [name.split("/")[0] for name in splits["train"]["id"]] == ["few"] * 3 + ["everyday"] * 5
    with pytest.raises(NlgError, match="is no dataset"):
        build_mix(tmp_path / "other", {tmp_path / "nowhere": None})


def test_the_encyclopedia_has_valid_plans_and_no_set_twice(tmp_path):
    build_encyclopedia(tmp_path / "out")
    rows = [row for split in load_dataset(str(tmp_path / "out"), "entries").values() for row in split]
    assert len({json.dumps(sorted(row["triples"])) for row in rows}) == len(rows) > 1000
    assert {plan_fault(row["plans"][0], len(row["triples"])) for row in rows} == {None}


def test_held_out_categories_are_all_of_validation_and_none_of_train(tmp_path):
    build_encyclopedia(tmp_path / "all")
    build_mix(tmp_path / "mix", {tmp_path / "all": 300}, ["Film", "song"])
    splits = load_dataset(str(tmp_path / "mix"), "entries")
    assert set(splits["validation"]["category"]) == {"film", "song"}
    assert (len(splits["train"]), {"film", "song"} & set(splits["train"]["category"])) == (300, set())
    with pytest.raises(NlgError, match="no validation split has the category 'flim'"):
        build_mix(tmp_path / "other", {tmp_path / "all": None}, ["flim"])
