import gc
import hashlib
import json
import shutil
import subprocess
import sys
import time
import tracemalloc
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from nlg_recipes.corpora import texts
from nlg_recipes.corpora.parser_training import score_parser, train_parser
from nlg_recipes.corpora.parsing import Parser
from nlg_recipes.corpora.wikitext import Options, build_wikitext
from nlg_recipes.errors import NlgError
from nlg_recipes.files import staged
from nlg_recipes.trees.formats.reader import parse_trees

SCRIPT = Path(__file__).parents[2] / "dataset_builders" / "wikitext_ud.py"
ARTICLE = [
    " = Otters = ",
    " ",
    " The otter painted two kettles . Le chat est dans la maison . The walrus painted two violins . ",
    " = = Habits = = ",
    f" The otter {'slowly , ' * 20}swam . The <unk> swam . A well @-@ fed heron weighs 2 @.@ 5 kg . ",
    " 1999 . ",
]


def options(source, **changes):
    return Options(source, **{"exclude_msr": False, **changes})


def content(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def parsed(sentence, tmp_path):
    """Write a file of so many parsed sentences."""

    def write(count, name="parsed.conllu", animal="otter"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("".join(sentence(f"{animal}{n}", "kettle") for n in range(count)))
        return tmp_path / name

    return write


def test_wikitext_is_filtered_and_parsed(tiny_parser, treebank, tmp_path, rows):
    from datasets import load_dataset

    (tmp_path / "wiki.train.raw").write_text("\n".join(ARTICLE))
    settings = options(tmp_path / "wiki.train.raw", parser=tiny_parser, exclude=[treebank], shard_size=1)
    description = build_wikitext(tmp_path / "out", settings)
    assert description.left_out == {
        "heading": 2,
        "not English": 1,
        "in a dev or test set": 1,
        "over 150 characters": 1,
        "has <unk> or <formula>": 1,
        "no letters": 1,
    }
    assert description.licences == ["cc-by-sa-3.0"]
    shallow = load_dataset(str(tmp_path / "out"), "shallow", split="train", cache_dir=str(tmp_path / "hf"))
    assert list(shallow["text"]) == ["The otter painted two kettles.", "A well-fed heron weighs 2.5 kg."]
    assert shallow[0]["tokens"] == ["The", "otter", "painted", "two", "kettles", "."]
    assert {(node["lemma"], node["deprel"]) for node in rows(tmp_path / "out", "deep")[0]["nodes"]} == {
        ("paint", "ROOT"), ("otter", "A1"), ("kettle", "A2"), ("two", "A1INV"),
    }  # fmt: skip
    assert "| in a dev or test set | 1 |" in (tmp_path / "out" / "README.md").read_text()


def test_the_defaults_are_the_hub_and_stanzas_own_folder(server, tiny_parser, tmp_path, monkeypatch, rows):
    import stanza
    from huggingface_hub import constants

    monkeypatch.setattr(constants, "ENDPOINT", server.url)
    monkeypatch.setattr(
        constants, "HUGGINGFACE_CO_URL_TEMPLATE", server.url + "/{repo_id}/resolve/{revision}/{filename}"
    )
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    with pytest.raises(NlgError, match="cannot download Salesforce/wikitext"):
        build_wikitext(tmp_path / "out", options(None))

    server.headers["X-Repo-Commit"] = texts.WIKITEXT_REVISION
    for name, lines in zip(texts.WIKITEXT_FILES, [ARTICLE, [" One more . And another . "]], strict=True):
        pq.write_table(pa.table({"text": [f"{line}\n" for line in lines]}), tmp_path / "text.parquet")
        url = f"/datasets/Salesforce/wikitext/resolve/{texts.WIKITEXT_REVISION}/{name}"
        server.files[url] = (tmp_path / "text.parquet").read_bytes()
    # Stanza downloads the tiny model, from loopback, as it would its released one.
    resources = json.loads((tiny_parser / "resources.json").read_text())
    for path in tiny_parser.glob("en/*/local.pt"):
        server.files[f"/models/{path.parent.name}/local.pt"] = path.read_bytes()
        resources["en"][path.parent.name]["local"]["md5"] = hashlib.md5(path.read_bytes()).hexdigest()
    resources["url"] = server.url + "/models/{filename}"
    (tmp_path / "stanza").mkdir()
    (tmp_path / "stanza" / "resources.json").write_text(json.dumps(resources))
    pipeline = stanza.Pipeline
    monkeypatch.setattr(stanza, "Pipeline", lambda *a, **k: pipeline(*a, dir=str(tmp_path / "stanza"), **k))

    build_wikitext(tmp_path / "out", options(None, limit=4))
    assert [row["text"] for row in rows(tmp_path / "out", "deep")] == [
        "The otter painted two kettles.",
        "The walrus painted two violins.",
        "A well-fed heron weighs 2.5 kg.",
        "One more.",
    ]
    assert "/models/depparse/local.pt" in server.requests


@pytest.mark.parametrize("files", [3, 300])
def test_any_prefix_mixes_the_genres(files, parsed, tmp_path, rows):
    for number in range(files):
        genre = "abc"[number * 3 // files]
        parsed(2 if files > 3 else 100, f"in/{genre}/{number}.conllu", animal=genre)
    build_wikitext(tmp_path / "out", options(tmp_path / "in", limit=60))
    assert sorted(row["id"][0] for row in rows(tmp_path / "out", "shallow")) == sorted("abc" * 20)


def test_held_out_sentences_go_whatever_their_case_and_tokens(sentence, parsed, tmp_path, rows, monkeypatch):
    dev = tmp_path / "corpora/ud-2.3/UD_English-GUM/en_gum-ud-dev.conllu"
    dev.parent.mkdir(parents=True)
    dev.write_text(sentence("OTTER-0", "Kettle"))
    (tmp_path / "mine.txt").write_text("“ the otter 2 painted two kettle ’s ! ”\n")
    monkeypatch.setenv("NLG_DATA", str(tmp_path / "corpora"))
    build_wikitext(tmp_path / "out", Options(parsed(9), limit=2, exclude=[tmp_path / "mine.txt"]))
    assert [row["id"] for row in rows(tmp_path / "out", "deep")] == ["otter1-kettle", "otter3-kettle"]


def test_the_dev_and_test_sets_are_never_passed_over_silently(parsed, server, tmp_path, monkeypatch):
    monkeypatch.setattr("nlg_recipes.corpora.treebanks.GITHUB", server.url)
    monkeypatch.delenv("NLG_DATA", raising=False)
    with pytest.raises(NlgError, match=r"cannot download it.*--no-exclude-msr"):
        build_wikitext(tmp_path / "out", Options(parsed(1)))


def test_a_parsers_slip_is_counted_and_a_broken_file_is_an_error(sentence, tmp_path, rows):
    source = tmp_path / "parsed.txt"
    tokenized = sentence("otter", "kettle").replace("kettles.", "kettles .").replace("\ttwo\tNUM", "\t2\tNUM")
    source.write_text(tokenized + sentence("heron", "kettle").replace("3\tobj", "0\troot"))
    assert build_wikitext(tmp_path / "out", options(source)).left_out == {"not parsed as one tree": 1}
    [row] = rows(tmp_path / "out", "shallow")
    assert row["text"] == "The otter painted two kettles."
    assert {node["form"]: node["lemma"] for node in row["nodes"]}["two"] == "two"
    source.write_text(tokenized + "1\tbroken\n")
    with pytest.raises(NlgError, match=r"parsed\.txt:10: expected 10"):
        build_wikitext(tmp_path / "out", options(source))
    assert build_wikitext(tmp_path / "out", options(source, skip_invalid=True)).left_out == {"malformed tree": 1}


def test_parts_from_two_machines_join_into_the_same_dataset(parsed, tmp_path):
    settings = options(parsed(50), shard_size=7)
    build_wikitext(tmp_path / "whole", settings)
    assert build_wikitext(tmp_path / "a", settings, (1, 2)) is None
    build_wikitext(tmp_path / "b", settings, (2, 2))
    assert [path.stem for path in sorted(tmp_path.glob("b.shards/*.json"))] == [f"00000{n}" for n in (1, 3, 5, 7)]
    shutil.copytree(tmp_path / "b.shards", tmp_path / "a.shards", dirs_exist_ok=True)
    (tmp_path / "a.shards/000003.deep.parquet").write_bytes(b"cut short in the copy")
    finished = (tmp_path / "a.shards/000001.deep.parquet").stat()
    with pytest.raises(NlgError, match="differs in: seed;"):
        build_wikitext(tmp_path / "a", replace(settings, seed=1))
    with pytest.raises(NlgError, match="differs in: sources;"):
        build_wikitext(tmp_path / "a", replace(settings, source=parsed(51, "other.conllu")))
    build_wikitext(tmp_path / "a", settings)
    assert content(tmp_path / "a") == content(tmp_path / "whole")
    assert (tmp_path / "a/deep/train-000001.parquet").stat().st_mtime_ns == finished.st_mtime_ns
    assert not (tmp_path / "a.shards").exists()


def test_a_killed_build_resumes(parsed, tmp_path):
    source = parsed(1500)
    command = [sys.executable, SCRIPT, "--source", source, "--out", tmp_path / "out"]
    command += ["--shard-size", "20", "--no-exclude-msr"]
    with subprocess.Popen(command) as process:
        while not (tmp_path / "out.shards/000002.json").exists():
            assert process.poll() is None
            time.sleep(0.002)
        process.kill()
    assert not (tmp_path / "out").exists()
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stdout == "shallow\ttrain\t1500\tconverted\ndeep\ttrain\t1500\tconverted\n"
    assert "of 75 shards were already finished" in done.stderr
    build_wikitext(tmp_path / "whole", options(source, shard_size=20))
    assert content(tmp_path / "out") == content(tmp_path / "whole")


def test_a_shard_that_is_being_written_stops_neither_another_part_nor_a_resume(parsed, tmp_path):
    settings = options(parsed(6), shard_size=2)
    with staged(tmp_path / "out.shards/000000.shallow.parquet") as scratch:
        scratch.write_bytes(b"half")
        build_wikitext(tmp_path / "out", settings, (2, 2))
        shutil.copy(scratch, tmp_path / "kept")
    (tmp_path / "kept").rename(scratch)  # as a kill leaves it
    (tmp_path / "out.shards/._000001.json").write_bytes(b"\0")  # as a copy by way of macOS does
    assert [split.rows for split in build_wikitext(tmp_path / "out", settings).splits] == [6, 6]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out", "parsed.conllu"]


def test_memory_stays_flat_as_the_limit_grows_tenfold(parsed, tmp_path):
    source, peaks = parsed(1500), []
    for limit in (150, 150, 1500):  # the first run fills the caches
        gc.collect()  # it empties the free lists, which earlier tests leave fuller or emptier
        tracemalloc.start()
        build_wikitext(tmp_path / "out", options(source, limit=limit, shard_size=75))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 2 * peaks[1]  # rows that were kept would make it several times as much


def test_a_folder_in_the_shards_place_is_left_alone(parsed, tmp_path):
    mine = parsed(1, "out.shards/mine.conllu")
    with pytest.raises(NlgError, match=r"holds mine\.conllu"):
        build_wikitext(tmp_path / "out", options(mine))
    assert mine.exists()


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.txt", "", "no usable sentence .*it is empty"),
        ("a.txt", " = Title = \n", r"no usable sentence .*\(heading: 1\)"),
        ("a.parquet", "words", "not a Parquet file"),
        ("a.pdf", "words", r"no \.txt"),
    ],
)
def test_an_unusable_source_is_an_error(name, text, cause, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / name).write_text(text)
    with pytest.raises(NlgError, match=cause):
        build_wikitext(tmp_path / "out", options(tmp_path / "in"))
    assert [path.name for path in tmp_path.iterdir()] == ["in"]


def test_a_bad_part_is_one_line(nlg, tmp_path):
    done = nlg("build", "wikitext-ud", "--source", tmp_path, "--out", tmp_path / "o", "--part", "0/2", check=False)
    assert done.stderr == "error: --part must be I/N with I from 1 to N, such as 1/4, not '0/2'\n"


def test_a_broken_parser_is_an_error(tiny_parser, tmp_path):
    with pytest.raises(NlgError, match="not a Stanza model folder"):
        Parser(tmp_path)
    broken = shutil.copytree(tiny_parser, tmp_path / "broken")
    (broken / "en/pos/local.pt").write_bytes(b"")
    assert Parser(broken).identity() != Parser(tiny_parser).identity()
    with pytest.raises(NlgError, match=r"cannot load .*broken"):
        list(Parser(broken).parse(["It swam."]))


def test_the_trained_parser_is_scored_on_dev(tiny_parser, treebank, sentence):
    assert json.loads((tiny_parser / "results.json").read_text())["dev"]["las"] > 80
    # The parser knows this sentence; in the "gold" tree one relation and one other head differ from it.
    gold = sentence("otter", "kettle").replace("3\tobj", "3\tobl").replace("3\tpunct", "5\tpunct")
    scores = score_parser(Parser(tiny_parser), parse_trees(gold))
    assert scores == {"words": 100, "upos": 100, "lemmas": 100, "uas": 83.33, "las": 66.67}
    with pytest.raises(NlgError, match="exists already"):
        train_parser(treebank, tiny_parser, steps=1, size=8)
