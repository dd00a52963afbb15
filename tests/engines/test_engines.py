"""Choosing an engine, and its converted copy."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import torch
from forest import EXAMPLES
from hypothesis import given
from hypothesis import strategies as st
from safetensors.torch import load_file, save_file
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, MarianConfig

from nlg_recipes import NlgError, Planner, Realizer, Verbalizer, read_entries, read_trees
from nlg_recipes.checkpoint.bare_tokenizer import BareTokenizer
from nlg_recipes.checkpoint.settings import TreeSettings
from nlg_recipes.checkpoint.subword_codec import SubwordCodec
from nlg_recipes.checkpoint.weights import save_weights
from nlg_recipes.decoding.beam import beam_search
from nlg_recipes.engines import converted_weights, loading
from nlg_recipes.engines.network import Network
from nlg_recipes.machine import has_int8

BEST = "int8" if has_int8("cpu") else "fp32"
TREES = list(read_trees(EXAMPLES / "ud.conllu"))


@pytest.fixture
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NLG_CACHE", str(tmp_path / "copies"))
    return tmp_path / "copies"


@pytest.fixture
def checkpoint(tiny_run, tmp_path):
    return shutil.copytree(tiny_run(), tmp_path / "run")


def score(folder):
    """A number that depends on every weight."""
    engine = loading.load_engine(folder, TreeSettings.load(folder), "cpu")
    sources = engine.codec.sources(["owls hoot"])
    return beam_search(engine, sources, sources, [4], 1)[0][0].score


def identity(cache_folder):
    [path] = cache_folder.iterdir()
    return path.stat().st_ino, path.name


@pytest.fixture
def exact_reference(monkeypatch):
    """In bf16 the reference would round too."""
    monkeypatch.setattr(loading, "best_dtype", lambda device: torch.float32)


@pytest.mark.parametrize("model", ["shallow", "deep"])
def test_without_rounding_our_engine_realizes_as_the_reference_does(model, exact_reference):
    realizers = [Realizer.from_pretrained(model, device="cpu", engine=name) for name in ("fp32", "reference")]
    assert [realizer.engine for realizer in realizers] == ["fp32", "reference"]
    assert realizers[0](TREES) == realizers[1](TREES)


def test_on_real_trees_the_default_engine_writes_nearly_what_the_reference_writes(corpora, exact_reference):
    trees = list(read_trees(corpora / "sr20/T1-dev/en_ewt-ud-dev.conllu"))[::40]
    default = Realizer.from_pretrained(device="cpu")
    assert default.engine == BEST
    ours, theirs = default(trees), Realizer.from_pretrained(device="cpu", engine="reference")(trees)
    assert sum(found != expected for found, expected in zip(ours, theirs, strict=True)) <= len(trees) // 10


def test_the_engines_plan_and_write_alike(exact_reference):
    sets = [*read_entries(EXAMPLES / "triples.txt"), "Dunlow | population | 4120"]
    plans = [Planner.from_pretrained("planner", device="cpu", engine=name)(sets) for name in ("fp32", "reference")]
    assert plans[0] == plans[1]
    ours, theirs = (
        Verbalizer.from_pretrained(device="cpu", engine=name, check=False)(sets[1:]) for name in ("auto", "reference")
    )
    assert ours == theirs


def test_a_second_start_needs_no_transformers(checkpoint, cache_folder):
    command = [sys.executable, "-X", "importtime", "-m", "nlg_recipes", "realize", EXAMPLES / "ud.conllu"]
    command += ["--model", checkpoint, "--engine", "fp32"]
    first, second = (subprocess.run(command, capture_output=True, text=True, check=True) for _ in range(2))
    assert first.stdout == second.stdout
    assert " transformers\n" in first.stderr
    assert " transformers\n" not in second.stderr


def flip_a_weight(path):
    content = bytearray(path.read_bytes())
    content[-100] ^= 0x40
    path.write_bytes(content)


@pytest.mark.parametrize(
    "damage", [flip_a_weight, lambda path: os.truncate(path, 5000), lambda path: os.truncate(path, 0)]
)
def test_a_damaged_copy_is_rebuilt(checkpoint, cache_folder, damage):
    expected, before = score(checkpoint), identity(cache_folder)
    assert (score(checkpoint), identity(cache_folder)) == (expected, before)
    damage(cache_folder / before[1])
    assert score(checkpoint) == pytest.approx(expected)
    rebuilt = identity(cache_folder)
    assert rebuilt != before
    assert (score(checkpoint), identity(cache_folder)) == (expected, rebuilt)


@pytest.mark.parametrize("part", ["adapter", "base"])
def test_new_weights_outdate_the_copy(checkpoint, tiny_bart, tmp_path, cache_folder, part):
    base = shutil.copytree(tiny_bart, tmp_path / "base")
    replace(TreeSettings.load(checkpoint), base_model=str(base)).save(checkpoint)
    before = score(checkpoint)
    path = checkpoint / "adapter_model.safetensors" if part == "adapter" else base / "model.safetensors"
    save_file({name: 3 * tensor for name, tensor in load_file(path).items()}, path, {"format": "pt"})
    assert score(checkpoint) != before
    assert len(list(cache_folder.iterdir())) == 1


def test_a_copy_in_another_layout_is_rebuilt(checkpoint, cache_folder, monkeypatch):
    expected, before = score(checkpoint), identity(cache_folder)
    monkeypatch.setattr(converted_weights, "LAYOUT", converted_weights.LAYOUT + 1)
    assert score(checkpoint) == pytest.approx(expected)
    assert identity(cache_folder) != before


def test_only_the_copies_last_used_are_kept_and_no_other_file_is_touched(
    checkpoint, tmp_path, cache_folder, monkeypatch
):
    monkeypatch.setattr(converted_weights, "KEPT", 2)
    score(checkpoint)
    first = identity(cache_folder)
    (cache_folder / "model.v2.safetensors").write_text("the user's")
    for name in ("second", "third"):
        score(shutil.copytree(checkpoint, tmp_path / name))
        score(checkpoint)
    assert len(list(cache_folder.iterdir())) == 3
    assert (cache_folder / first[1]).stat().st_ino == first[0]
    assert (cache_folder / "model.v2.safetensors").exists()


def test_a_copy_that_another_process_removes_while_it_is_opened_is_rebuilt(checkpoint, cache_folder, monkeypatch):
    expected, map_file, removed = score(checkpoint), torch.UntypedStorage.from_file, []

    def remove_and_map(path, *arguments, **options):
        if not removed and Path(path).parent == cache_folder:
            removed.append(path)
            Path(path).unlink()
        return map_file(path, *arguments, **options)

    monkeypatch.setattr(torch.UntypedStorage, "from_file", remove_and_map)
    assert score(checkpoint) == pytest.approx(expected)
    assert len(removed) == 1


def test_without_room_for_a_copy_it_works_all_the_same(checkpoint, cache_folder, monkeypatch):
    expected, warnings = score(checkpoint), []
    monkeypatch.setenv("NLG_CACHE", str(checkpoint / "README.md" / "copies"))
    monkeypatch.setattr(converted_weights.logger, "warning", lambda text, *_: warnings.append(text))
    assert score(checkpoint) == pytest.approx(expected)
    assert ["cannot keep a converted copy" in text for text in warnings] == [True]


def test_a_cpu_without_int8_falls_back(checkpoint, monkeypatch):
    monkeypatch.setattr(torch.cpu, "get_capabilities", dict)
    assert Realizer.from_pretrained(checkpoint, device="cpu").engine == "fp32"
    with pytest.raises(NlgError, match="int8 needs an x86 CPU"):
        Realizer.from_pretrained(checkpoint, engine="int8")


def test_another_architecture_falls_back(checkpoint, tiny_bart, tmp_path):
    sizes = json.loads((tiny_bart / "config.json").read_text())
    sizes = {key: value for key, value in sizes.items() if key.endswith(("_layers", "_heads", "_dim", "_token_id"))}
    model = AutoModelForSeq2SeqLM.from_config(MarianConfig(vocab_size=50265, d_model=16, **sizes))
    save_weights(model, AutoTokenizer.from_pretrained(tiny_bart), TreeSettings.load(checkpoint), tmp_path / "marian")
    realizer = Realizer.from_pretrained(tmp_path / "marian", device="cpu")
    assert realizer.engine == "reference"
    assert len(next(realizer.stream(TREES[0])).tokens) == len(TREES[0])
    with pytest.raises(NlgError, match="runs BART and T5, and not this marian model"):
        Realizer.from_pretrained(tmp_path / "marian", engine="fp32")


@pytest.mark.parametrize(
    ("options", "message"),
    [({"engine": "int4"}, "one of auto, int8"), ({"engine": "fp32", "device": "cuda"}, "on a CPU")],
)
def test_a_wrong_choice_is_refused(checkpoint, options, message):
    with pytest.raises(NlgError, match=message):
        Realizer.from_pretrained(checkpoint, **options)


@pytest.fixture(scope="module", params=["tiny_bart", "tiny_t5"])
def codecs(request):
    tokenizer = AutoTokenizer.from_pretrained(request.getfixturevalue(request.param))
    return SubwordCodec(tokenizer), SubwordCodec(BareTokenizer(**BareTokenizer.arguments(tokenizer)))


@given(st.lists(st.one_of(st.text(), st.sampled_from(["</s>", "<extra_id_0>", "<mask>", " ", " n't ."]))).map("".join))
def test_the_bare_tokenizer_equals_the_real_one(codecs, text):
    real, bare = (tokenized(codec, text) for codec in codecs)
    assert real == bare


def tokenized(codec, text):
    [ids] = codec.sources([text])
    return ids, codec.targets([text]), codec.words([text]), codec.text(ids), list(map(codec.uncased, ids))


def test_outliers_kept_out_of_the_rounding_do_not_drown_the_other_weights():
    if not has_int8("cpu"):
        pytest.skip("int8 needs an x86 CPU with AVX2")
    torch.manual_seed(0)
    layer, rows, errors = torch.nn.Linear(256, 64).requires_grad_(False), torch.randn(9, 256), []
    layer.weight[:, 7] = 16.0
    for outliers in (0, 2):
        network = Network("bart", True, {})
        network.put_dense("down", layer, outliers=outliers)
        errors.append((network.product("down")(rows.clone()) - layer(rows)).abs().mean())
    assert errors[1] < errors[0] / 10
