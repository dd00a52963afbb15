import hashlib
import json

import datasets
import pytest
from facts import FERRY, FERRY_TEXT, LIGHT, LIGHT_PLAN, LIGHT_TEXT, benchmark_xml, entry_xml
from forest import ROOT

from nlg_recipes.corpora import releases
from nlg_recipes.corpora.deepnlg import build_deepnlg
from nlg_recipes.corpora.webnlg import build_webnlg
from nlg_recipes.errors import NlgError
from nlg_recipes.triples.instance_types import TYPES_FILE

# Not what the aligner finds, so that a test can tell them apart.
ANNOTATED = [[1], [2, 0]]
RESPELLED = [triple._replace(predicate=triple.predicate.removesuffix("Name")) for triple in reversed(LIGHT)]
FILES = {
    "deepnlg-1.6/en/train/1triples/Ship.xml": benchmark_xml(
        entry_xml("Id1", FERRY, [(FERRY_TEXT, [[0], []]), (FERRY_TEXT, [[0], [0]])], "Ship"),
        entry_xml("Id2", FERRY, [(FERRY_TEXT, [[]])], "Ship"),
    ),
    "deepnlg-1.6/en/test/3triples/Building.xml": benchmark_xml(
        entry_xml("Id1", LIGHT, [(LIGHT_TEXT, ANNOTATED), (LIGHT_TEXT, [[0, 1]])])
    ),
    "webnlg-3.0/en/train/3triples/Building.xml": benchmark_xml(
        entry_xml("Id1", RESPELLED, [LIGHT_TEXT, LIGHT_TEXT.replace("finished", "built"), ""])
    ),
    "webnlg-3.0/en/test/data-with-refs.xml": benchmark_xml(entry_xml("Id1", FERRY, ["The Petrel measures 41 m."])),
    "webnlg-3.0/en/test/data-without-refs.xml": benchmark_xml(entry_xml("Id1", FERRY)),
    f"webnlg-3.0/en/test/{TYPES_FILE}": '{"Id1": "type2"}',
}


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.delenv("NLG_DATA", raising=False)
    monkeypatch.setattr(releases, "PUBLISHERS", dict.fromkeys(releases.PUBLISHERS, (tmp_path / "none").as_uri()))
    for name, text in FILES.items():
        (tmp_path / "corpora" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "corpora" / name).write_text(text)
    return tmp_path / "corpora"


def load(folder, *config):
    return datasets.load_dataset(str(folder), *config, cache_dir=str(folder.parent / "cache"))


def test_deepnlg_keeps_usable_plans_and_counts_the_others(source, tmp_path, nlg):
    nlg("build", "deepnlg", "--source", source, "--out", tmp_path / "out")
    assert load(tmp_path / "out")["test"].to_list() == [
        {
            "id": "test/3triples/Building/Id1",
            "category": "Building",
            "triples": [list(triple) for triple in LIGHT],
            "references": [LIGHT_TEXT],
            "plans": [ANNOTATED],
            "type": "unseen-category",
        }
    ]
    [pair] = load(tmp_path / "out", "pairs")["train"]
    assert (pair["text"], pair["plan"]) == (FERRY_TEXT, [[0]])
    assert json.loads((tmp_path / "out/nlg_dataset.json").read_text())["left_out"] == {
        "train entries: no usable plan": 1,
        "train texts: the plan repeats a triple": 1,
        "train texts: no plan": 1,
        "test texts: the plan omits a triple": 1,
    }


@pytest.mark.parametrize("below", ["", "webnlg-3.0", "webnlg-3.0/en"])
def test_webnlg_takes_annotated_plans_across_spellings_and_derives_the_rest(source, tmp_path, below):
    description = build_webnlg(tmp_path / "out", source / below)
    [train], [test] = load(tmp_path / "out").values()
    assert train["plan_origins"] == ["deepnlg", "derived"]
    assert [[[2 - i for i in sentence] for sentence in plan] for plan in train["plans"]] == [ANNOTATED, LIGHT_PLAN]
    assert (train["deepnlg_split"], train["type"], test["type"]) == ("test", None, "unseen-entity")
    assert description.left_out == {"train texts: empty": 1}


def test_without_a_source_the_files_are_downloaded_and_checked(source, tmp_path, server, monkeypatch):
    files = {name: text.encode() for name, text in FILES.items() if name.startswith("deepnlg")}
    server.files.update({f"/{name}": content for name, content in files.items()})
    monkeypatch.setitem(releases.PUBLISHERS, releases.DEEPNLG, f"{server.url}/deepnlg-1.6")
    monkeypatch.setattr(releases, "CHECKSUMS", {name: hashlib.sha256(body).hexdigest() for name, body in files.items()})
    assert build_deepnlg(tmp_path / "out").splits == build_deepnlg(tmp_path / "local", source).splits
    monkeypatch.setattr(releases, "CHECKSUMS", dict.fromkeys(files, "0" * 64))
    with pytest.raises(NlgError, match="SHA-256"):
        build_deepnlg(tmp_path / "out")
    assert len(load(tmp_path / "out")["train"]) == 1


@pytest.mark.parametrize(("name", "build"), [("deepnlg", build_deepnlg), ("webnlg", build_webnlg)])
def test_a_script_builds_what_the_command_builds(name, build, source, python, tmp_path):
    python(ROOT / f"dataset_builders/{name}.py", "--source", source, "--out", tmp_path / "script", preload=())
    build(tmp_path / "command", source)
    assert (tmp_path / "script/nlg_dataset.json").read_text() == (tmp_path / "command/nlg_dataset.json").read_text()


def test_a_source_without_the_data_is_refused(source, tmp_path):
    with pytest.raises(NlgError, match=r"expected webnlg-3\.0/en"):
        build_webnlg(tmp_path / "out", tmp_path)
    with pytest.raises(NlgError, match="no entry that"):
        build_deepnlg(tmp_path / "out", source / "webnlg-3.0")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("build", "sizes"),
    [
        (build_deepnlg, [6_699, 823, 1_820, 16_931, 2_033, 4_686]),
        (build_webnlg, [13_211, 1_667, 1_779, 35_426, 4_464, 5_150]),
    ],
)
def test_the_real_corpora_have_their_known_sizes(corpora, tmp_path, build, sizes):
    assert [split.rows for split in build(tmp_path / "out", corpora).splits] == sizes
