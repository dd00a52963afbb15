import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings
from zoo import ANIMALS, THINGS, painted

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# Parallel workers each get their own cores, or their threads would spend the time waiting for each other.
if (worker := os.environ.get("PYTEST_XDIST_WORKER")) and hasattr(os, "sched_setaffinity"):
    cores, workers = sorted(os.sched_getaffinity(0)), int(os.environ["PYTEST_XDIST_WORKER_COUNT"])
    os.sched_setaffinity(0, cores[int(worker.removeprefix("gw")) % workers :: workers] or cores)


@pytest.fixture(scope="session", autouse=True)
def converted_copies(tmp_path_factory):
    """The tests' own folder for them, which leaves the user's alone."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NLG_CACHE", str(tmp_path_factory.mktemp("copies")))
        yield


@pytest.fixture(scope="session")
def corpora():
    """The folder of real corpora."""
    folder = os.environ.get("NLG_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("set NLG_DATA to the folder of corpora")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def nlg():
    """Run the `nlg` command in a process of its own."""

    def run(*arguments, stdin="", check=True, **options):
        command = [sys.executable, "-m", "nlg_recipes", *map(str, arguments)]
        done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", **options)
        assert "Traceback" not in done.stderr, done.stderr
        assert not check or done.returncode == 0, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def linearizers():
    """A linearizer fitted on the bundled sample, by track and input format."""
    from nlg_recipes.corpora.splits import open_split
    from nlg_recipes.training.tree_examples import fit_linearizers

    return {
        (track, name): fit_linearizers({"sample": open_split("sample", f"{track}-sample", "train")}, name)[0]
        for track in ("shallow", "deep")
        for name in ("nested", "indexed")
    }


def _tiny_model(folder, name, **sizes):
    """A model of random weights with the architecture, the defaults and the tokenizer of a real one."""
    from transformers import AutoConfig, AutoModelForSeq2SeqLM, AutoTokenizer, set_seed

    set_seed(0)
    AutoModelForSeq2SeqLM.from_config(AutoConfig.from_pretrained(name, **sizes)).save_pretrained(folder)
    AutoTokenizer.from_pretrained(name).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def tiny_bart(tmp_path_factory):
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 32}
    both = {f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()}
    return _tiny_model(tmp_path_factory.mktemp("bart"), "facebook/bart-base", d_model=16, **both)


@pytest.fixture(scope="session")
def tiny_t5(tmp_path_factory):
    sizes = {"d_model": 16, "d_kv": 8, "d_ff": 32, "num_heads": 2, "num_layers": 1, "num_decoder_layers": 1}
    return _tiny_model(tmp_path_factory.mktemp("t5"), "google-t5/t5-small", **sizes)


@pytest.fixture(scope="session")
def tiny_settings(tiny_bart):
    """The keys of a run of a few steps on the bundled sample."""
    return {
        "dataset": "sample",
        "configs": ["shallow-sample"],
        "model": str(tiny_bart),
        "lora_rank": 2,
        "batch_tokens": 200,
        "sampled_softmax": 64,
        "max_source_length": 120,
        "max_dev_samples": 2,
        "max_report_samples": 2,
        "beams": 2,
        "num_train_epochs": 2,
        "learning_rate": 0.01,
        "disable_tqdm": True,
        "threads": 1,
    }


@pytest.fixture(scope="session")
def tiny_run(tmp_path_factory, tiny_settings):
    """Train with some of those keys changed, once, and give the run's folder."""
    from nlg_recipes.training.config import make_config
    from nlg_recipes.training.run import train

    folders = {}

    def run(**changes):
        key = repr(sorted(changes.items()))
        if key not in folders:
            folder = tmp_path_factory.mktemp("run")
            train(make_config({**tiny_settings, "output_dir": str(folder), **changes}), "nlg train tiny.yaml")
            folders[key] = folder
        return folders[key]

    return run


@pytest.fixture(scope="session")
def tiny_triple_run(tiny_run, tiny_t5):
    """The folder of a run for a task on triples."""
    own = {"configs": ["entries"], "model": str(tiny_t5), "planner": "references", "num_train_epochs": 1}
    return lambda task: tiny_run(task=task, **own)


@pytest.fixture(scope="session")
def sentence():
    """The CoNLL-U of "The ANIMAL painted two THINGs."."""
    return painted


@pytest.fixture(scope="session")
def treebank(tmp_path_factory):
    """20 training sentences, 5 for dev (walrus) and 5 for test (beetle)."""
    folder = tmp_path_factory.mktemp("treebank")
    for split, animals in {"train": ANIMALS[:4], "dev": ["walrus"], "test": ["beetle"]}.items():
        text = "".join(painted(animal, thing) for animal in animals for thing in THINGS)
        (folder / f"en_zoo-ud-{split}.conllu").write_text(text)
    return folder


@pytest.fixture(scope="session")
def tiny_parser(treebank, tmp_path_factory):
    """A real Stanza model, trained on the treebank."""
    import torch

    from nlg_recipes.corpora.parser_training import train_parser

    torch.set_num_threads(1)  # on a busy machine, threads spend a model this small waiting for each other
    folder = tmp_path_factory.mktemp("parser") / "model"
    train_parser(treebank, folder, steps=60, size=32)
    return folder
