import gzip
import hashlib
import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from nlg_recipes.corpora import treebanks
from nlg_recipes.corpora.downloads import download, sha256
from nlg_recipes.corpora.msr import build_msr
from nlg_recipes.corpora.rows import tree_from_row
from nlg_recipes.errors import NlgError
from nlg_recipes.trees.deep import to_deep
from nlg_recipes.trees.formats.reader import parse_trees, read_trees
from nlg_recipes.trees.formats.writer import format_tree
from nlg_recipes.trees.shallow import to_shallow

SCRIPT = Path(__file__).parents[2] / "dataset_builders" / "msr.py"
UD_DEV = "ud-2.3/UD_English-EWT/en_ewt-ud-dev.conllu"
T1_DEV = "sr20/T1-dev/en_ewt-ud-dev.conllu"


def counts(description):
    return {(split.config, split.name): split.rows for split in description.splits}


def edges(tree):
    return sorted((n.lemma, n.feats, n.lin, n.deprel, tree.nodes[n.head - 1].lemma * bool(n.head)) for n in tree.nodes)


def as_input(conllu):
    trees = (to_shallow(tree).shuffled(random.Random(1)) for tree in parse_trees(conllu))
    return "".join(format_tree(tree.without_answers()) for tree in trees)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def test_training_rows_keep_their_answers_and_others_have_none(treebank, tmp_path, rows):
    build_msr(tmp_path / "out", treebank)
    train = rows(tmp_path / "out", "shallow-zoo")
    assert {key: value for key, value in train[0].items() if key != "nodes"} == {
        "id": "otter-kettle",
        "track": "shallow",
        "tokens": ["The", "otter", "painted", "two", "kettles", "."],
        "text": "The otter painted two kettles.",
    }
    for row, ud in zip(train, read_trees(treebank / "en_zoo-ud-train.conllu"), strict=True):
        tree = tree_from_row(row)
        in_order = tree.reordered(sorted(range(6), key=lambda index: tree.nodes[index].original_id))
        assert in_order.nodes == to_shallow(ud).nodes
    assert len({tuple(node["original_id"] for node in row["nodes"]) for row in train}) > 15
    deep = tree_from_row(rows(tmp_path / "out", "deep-zoo")[0])
    assert deep.kind == "deep"
    assert {(node.form, node.original_id) for node in deep.nodes} == {
        ("otter", 2), ("painted", 3), ("two", 4), ("kettles", 5),
    }  # fmt: skip
    for config in ("shallow-zoo", "deep-zoo"):
        held_out = rows(tmp_path / "out", config, "validation") + rows(tmp_path / "out", config, "test")
        assert len(held_out) == 10
        assert {(n["form"], n["original_id"]) for row in held_out for n in row["nodes"]} == {(None, None)}


def test_the_seed_alone_decides_the_shuffle(treebank, tmp_path):
    first, again, other = (build_msr(tmp_path / "out", treebank, seed=seed).splits for seed in (0, 0, 1))
    assert first == again != other


def test_load_dataset_sees_a_rebuild_and_a_namesake(sentence, tmp_path):
    from datasets import List, load_dataset

    for folder, animal in [("a", "otter"), ("a", "heron"), ("b", "stork")]:
        source = write(tmp_path, {"zoo.conllu": sentence(animal, "kettle")}) / "zoo.conllu"
        build_msr(tmp_path / folder / "msr", source)
        dataset = load_dataset(str(tmp_path / folder / "msr"), "shallow-zoo", cache_dir=str(tmp_path / "hf"))
        assert list(dataset) == ["train"]
        assert dataset["train"][0]["text"] == f"The {animal} painted two kettles."
    assert isinstance(dataset["train"].features["nodes"], List)


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["train.conllu", "dev.conllu"], {("my-trees", "train"): 1, ("my-trees", "validation"): 1}),
        (["contest-train-a.conllu", "contest-train-b.conllu"], {("contest", "train"): 2}),
        (["X_Valid.CONLLU", "notes.conllu"], {("x", "validation"): 1}),
        (["value-train.conllu", "valuetest.conllu"], {("value", "train"): 1, ("value", "test"): 1}),
        (["one.conllu", "two.conllu"], {("my-trees", "train"): 2}),
        (["A/en_a-ud-test.conllu", "B/fr_a-ud-test.conllu"], {("a", "test"): 1, ("fr_a", "test"): 1}),
    ],
)
def test_file_names_give_configs_and_splits(names, expected, sentence, tmp_path):
    source = write(tmp_path / "My [Trees]", dict.fromkeys(names, sentence("otter", "kettle")))
    assert counts(build_msr(tmp_path / "out", source)) == {
        (f"{track}-{name}", split): n for (name, split), n in expected.items() for track in ("shallow", "deep")
    }


def test_a_file_saved_another_way_gives_the_same_rows(sentence, tmp_path):
    text = sentence("émeu", "kettle")
    (tmp_path / "a.conllu").write_text(text, encoding="utf-8")
    odd = text.replace("é", "e\u0301").replace("\n", " \r\n").rstrip().encode("utf-16")
    (tmp_path / "b.conllu.gz").write_bytes(gzip.compress(odd))
    plain, other = (build_msr(tmp_path / "out", tmp_path / n, "zoo") for n in ("a.conllu", "b.conllu.gz"))
    assert plain.splits == other.splits


def test_a_bad_tree_stops_the_build_or_is_counted(sentence, tmp_path, rows):
    source, out = tmp_path / "zoo.conllu", tmp_path / "out"
    source.write_text(sentence("otter", "kettle"))
    build_msr(out, source)
    source.write_text(sentence("heron", "kettle") + sentence("otter", "violin").replace("\t5\tnum", "\t9\tnum"))
    with pytest.raises(NlgError, match=r"zoo\.conllu:15: the head '9'"):
        build_msr(out, source)
    assert [row["id"] for row in rows(out, "deep-zoo")] == ["otter-kettle"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out", "zoo.conllu"]
    build_msr(out, source, skip_invalid=True)
    assert [row["id"] for row in rows(out, "deep-zoo")] == ["heron-kettle"]
    assert "| deep-zoo train: malformed tree | 1 |" in (out / "README.md").read_text()


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"README.md": "mine"}, "not a dataset"),
        ({"nlg_dataset.json": "[1]"}, "not a dataset"),
        ({"nlg_dataset.json": '{"format_version": 2, "builder": "msr", "splits": []}'}, "not a dataset"),
        ({"nlg_dataset.json": '{"format_version": 1, "builder": "other", "splits": []}'}, "nlg build other"),
        (
            {"nlg_dataset.json": '{"format_version": 1, "builder": "msr", "splits": []}', "a/notes.txt": "x"},
            "holds a/notes.txt",
        ),
    ],
)
def test_no_other_folder_is_replaced(files, cause, treebank, tmp_path):
    out = write(tmp_path / "out", files)
    with pytest.raises(NlgError, match=cause):
        build_msr(out, treebank)
    assert {name: (out / name).read_text() for name in files} == files


def test_names_stay_text_on_the_card(sentence, tmp_path):
    name = "<b>x|[y](z)*.conllu"
    build_msr(tmp_path / "out", write(tmp_path / "in", {name: sentence("otter", "kettle")}) / name)
    card = (tmp_path / "out" / "README.md").read_text()
    assert r"| in/&lt;b&gt;x\|\[y\](z)\*.conllu |" in card
    assert str(tmp_path) not in card
    assert yaml.safe_load(card.split("---\n")[1])["configs"][0]["config_name"] == "shallow-b-x-y-z"
    assert json.loads((tmp_path / "out" / "nlg_dataset.json").read_text())["format_version"] == 1


@pytest.mark.parametrize("animals", [["heron", "otter"], ["otter"], ["otter", "heron", "stork"]])
def test_official_inputs_must_match_their_references(animals, sentence, tmp_path):
    inputs = as_input("".join(sentence(animal, "kettle") for animal in animals))
    write(tmp_path / "in", {UD_DEV: sentence("otter", "kettle") + sentence("heron", "kettle"), T1_DEV: inputs})
    with pytest.raises(NlgError, match="does not match sentence"):
        build_msr(tmp_path / "out", tmp_path / "in")


@pytest.mark.parametrize(
    ("ud_folder", "deep_folder"),
    [("ud-2.3/UD_English-EWT", "sr20/T2-train"), (".", ".")],
    ids=["among the corpora", "beside the treebank"],
)
def test_ewts_official_deep_training_file_is_used_where_the_source_has_it(
    ud_folder, deep_folder, sentence, tmp_path, rows
):
    ud = sentence("otter", "kettle")
    official = format_tree(to_deep(parse_trees(ud)[0])).replace("A1INV", "AM")  # not what the converter gives
    files = {f"{ud_folder}/en_ewt-ud-train.conllu": ud, f"{deep_folder}/en_ewt-ud-train_DEEP.conllu": official}
    splits = build_msr(tmp_path / "out", write(tmp_path / "in", files)).splits
    assert [(split.config, split.rows, split.origin) for split in splits] == [
        ("shallow-ewt", 1, "converted"),
        ("deep-ewt", 1, "official, with no pinned checksum"),
    ]
    assert {node["form"]: node["deprel"] for node in rows(tmp_path / "out", "deep-ewt")[0]["nodes"]}["two"] == "AM"


def test_without_a_source_the_publishers_files_are_downloaded_once(server, sentence, tmp_path, monkeypatch):
    ud = sentence("otter", "kettle").encode()
    official = as_input(ud.decode()).encode()
    server.files = {
        "/UniversalDependencies/UD_English-EWT/r2.3/en_ewt-ud-dev.conllu": ud,
        "/ThiagoCF05/Dep2Text/c98d5288335fdc443d899f8dc5db93a44bccc70a/data2019/T1_train-dev/T1-dev/"
        "en_ewt-ud-dev.conllu": official,
    }
    for path in list(treebanks.CHECKSUMS):
        monkeypatch.delitem(treebanks.CHECKSUMS, path)
    for path, body in [(UD_DEV, ud), (T1_DEV, official)]:
        monkeypatch.setitem(treebanks.CHECKSUMS, path, hashlib.sha256(body).hexdigest())
    monkeypatch.setattr(treebanks, "GITHUB", server.url)
    monkeypatch.delenv("NLG_DATA", raising=False)
    for _ in range(2):
        splits = build_msr(tmp_path / "out").splits
        assert [(s.config, s.origin) for s in splits] == [
            ("shallow-ewt", "official"),
            ("deep-ewt", "converted"),
        ]
    assert server.requests == list(server.files)


def test_a_corrupt_download_is_not_kept(server, tmp_path):
    url, checksum = f"{server.url}/file", hashlib.sha256(b"whole").hexdigest()
    with pytest.raises(NlgError, match=r"cannot download it \(404 .*Not Found"):
        download(url, checksum)
    server.files["/file"] = b"whale"
    with pytest.raises(NlgError, match="does not have the expected SHA-256"):
        download(url, checksum)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]
    server.files["/file"] = b"whole"
    download(url, checksum).write_bytes(b"rotted in the cache")
    assert download(url, checksum).read_bytes() == b"whole"


def test_the_script_reads_nlg_data(sentence, tmp_path, monkeypatch):
    monkeypatch.setenv("NLG_DATA", str(write(tmp_path / "in", {UD_DEV: sentence("otter", "kettle")})))
    done = subprocess.run([sys.executable, SCRIPT, "--out", tmp_path / "out"], capture_output=True, text=True)
    assert done.stdout == "shallow-ewt\tvalidation\t1\tconverted\ndeep-ewt\tvalidation\t1\tconverted\n"
    assert "en_ewt-ud-train.conllu is missing" in done.stderr


def test_a_missing_source_is_one_line(nlg, tmp_path):
    done = nlg("build", "msr", "--source", tmp_path / "nowhere", "--out", tmp_path / "out", check=False)
    assert (done.returncode, done.stderr) == (1, f"error: {tmp_path / 'nowhere'}: no such file or folder\n")


def test_the_pinned_checksums_are_the_real_files(corpora):
    assert {path: sha256(corpora / path) for path in treebanks.CHECKSUMS} == treebanks.CHECKSUMS


def test_the_real_dataset_has_the_papers_sizes_and_the_official_trees(corpora, tmp_path, rows):
    # Two of the four treebanks: one with converted training sets, one with official ones.
    for path in treebanks.CHECKSUMS:
        if "_ewt-" in path or "_partut-" in path:
            (tmp_path / "in" / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(corpora / path, tmp_path / "in" / path)
    description = build_msr(tmp_path / "out", tmp_path / "in")
    sizes = {"ewt": (12543, 2002, 2077), "partut": (1781, 156, 153)}
    assert counts(description) == {
        (f"{track}-{name}", split): n
        for name in sizes
        for track in ("shallow", "deep")
        for split, n in zip(("train", "validation", "test"), sizes[name], strict=True)
    }
    assert [s.config for s in description.splits if s.origin != "official"] == ["shallow-ewt", "deep-ewt"]
    built = rows(tmp_path / "out", "deep-partut")
    official = read_trees(corpora / "sr20/T2-train/en_partut-ud-train_DEEP.conllu")
    assert [edges(tree_from_row(row)) for row in built] == list(map(edges, official))
    assert all((n["form"] is None) == (n["original_id"] is None) for row in built for n in row["nodes"])


def test_the_french_dataset_has_the_official_shallow_inputs(corpora, tmp_path):
    splits = build_msr(tmp_path / "out", corpora, language="fr").splits
    sizes = {"shallow-sequoia": [2231, 412, 456], "shallow-partut": [803, 107, 110], "shallow-gsd": [1476, 416]}
    assert {config: [split.rows for split in splits if split.config == config] for config in sizes} == sizes
    assert {(split.config in sizes, split.origin) for split in splits} == {(True, "official")}
