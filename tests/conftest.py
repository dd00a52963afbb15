import hashlib
import os
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from filelock import FileLock
from fork_server import ForkServer
from hypothesis import settings
from zoo import ANIMALS, THINGS, painted

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# Parallel workers each get their own cores, or their threads would spend the time waiting for each other.
if (worker := os.environ.get("PYTEST_XDIST_WORKER")) and hasattr(os, "sched_setaffinity"):
    cores, workers = sorted(os.sched_getaffinity(0)), int(os.environ["PYTEST_XDIST_WORKER_COUNT"])
    os.sched_setaffinity(0, cores[int(worker.removeprefix("gw")) % workers :: workers] or cores)


TRANSFORMERS = ("torch", "transformers.models.bart.modeling_bart", "transformers.models.t5.modeling_t5", "peft")
TRAINING = (*TRANSFORMERS, "datasets", "transformers.trainer_seq2seq")


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory):
    """`shared_folder(name, fill)` is a folder that `fill(folder)` fills once for all parallel workers."""
    home = tmp_path_factory.getbasetemp().parent if worker else tmp_path_factory.getbasetemp()

    def get(name, fill):
        folder, done = home / f"shared-{name}", home / f"shared-{name}.done"
        with FileLock(home / f"shared-{name}.lock"):
            if not done.exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                fill(folder)
                done.touch()
        return folder

    return get


@pytest.fixture(scope="session", autouse=True)
def converted_weights(shared_folder):
    """The tests' folder for them, which leaves the user's alone. NLG_TEST_CACHE names one that outlasts a run."""
    folder = os.environ.get("NLG_TEST_CACHE") or shared_folder("converted-weights", lambda folder: None)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NLG_CACHE", str(folder))
        yield Path(folder)


@pytest.fixture(autouse=True)
def _keep_large_weights(converted_weights):
    """The cache holds only a few models, so the tiny ones would push out the real ones, which are slow to convert."""
    spare = converted_weights / "spare"
    spare.mkdir(parents=True, exist_ok=True)
    for source, target in ((converted_weights, spare), (spare, converted_weights)):
        for path in source.glob("*.????????.safetensors"):
            with suppress(OSError):  # it is there already, or another worker has just removed it
                if path.stat().st_size > 50_000_000:
                    os.link(path, target / path.name)


@pytest.fixture(scope="session")
def corpora():
    """The folder of real corpora."""
    folder = os.environ.get("NLG_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("set NLG_DATA to the folder of corpora")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def python():
    """Run `python ARGUMENTS` (a script, `-m MODULE` or `-c CODE`) in a process of its own.

    The process is forked with the modules in `preload` imported. Give `preload=()` for a fresh interpreter: for a
    program that needs no heavy library, or in a test of start-up, imports, signals or launchers.
    """
    server = ForkServer()

    def run(*arguments, check=True, preload=TRAINING, **options):
        done = server.run(arguments, preload, **options)
        assert "Traceback" not in done.stderr, done.stderr
        assert not check or done.returncode == 0, done.stderr
        return done

    yield run
    server.close()


def _heavy_libraries(command="", *arguments):
    """The slow imports that an `nlg` command will make."""
    if command in ("train", "evaluate", "export"):
        return TRAINING
    if command in ("realize", "plan", "verbalize", "check") and "--fast" not in arguments:
        return ("torch",)
    if "--parser" in arguments:
        return ("torch", "stanza")
    return {"build": ("pandas", "pyarrow.parquet"), "score": ("numpy", "sacrebleu")}.get(command, ())


@pytest.fixture(scope="session")
def nlg(python):
    """Run the `nlg` command in a process of its own, with the options of the `python` fixture."""

    def run(*arguments, **options):
        options.setdefault(
            "preload", ("nlg_recipes.cli", "nlg_recipes.languages.en.without_spacy", *_heavy_libraries(*arguments))
        )
        return python("-m", "nlg_recipes", *arguments, **options)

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


@pytest.fixture(scope="session")
def tiny_bart(shared_folder):
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 32}
    both = {f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()}
    return shared_folder("bart", lambda folder: _tiny_model(folder, "facebook/bart-base", d_model=16, **both))


@pytest.fixture(scope="session")
def tiny_t5(shared_folder):
    sizes = {"d_model": 16, "d_kv": 8, "d_ff": 32, "num_heads": 2, "num_layers": 1, "num_decoder_layers": 1}
    return shared_folder("t5", lambda folder: _tiny_model(folder, "google-t5/t5-small", **sizes))


@pytest.fixture(scope="session")
def tiny_deberta(shared_folder):
    """An entailment model. Its weights are large and its buckets few, so that every input and distance tells."""

    def fill(folder):
        from transformers import AutoConfig, AutoModelForSequenceClassification, AutoTokenizer, set_seed

        set_seed(0)
        name, sizes = "cross-encoder/nli-deberta-v3-xsmall", {"hidden_size": 16, "pooler_hidden_size": 16}
        sizes |= {"intermediate_size": 32, "num_attention_heads": 2, "num_hidden_layers": 2, "position_buckets": 32}
        config = AutoConfig.from_pretrained(name, initializer_range=0.3, **sizes)
        AutoModelForSequenceClassification.from_config(config).save_pretrained(folder)
        AutoTokenizer.from_pretrained(name).save_pretrained(folder)

    return shared_folder("deberta", fill)


@pytest.fixture(scope="session")
def tiny_checker(tiny_run, tiny_deberta):
    """The folder of a checker's run."""
    unused = {"sampled_softmax": 4096, "beams": 4}
    sizes = {"max_source_length": 256, "max_dev_samples": 10, "max_report_samples": 8}
    return tiny_run(task="checker", configs=["checks"], model=str(tiny_deberta), **unused, **sizes)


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
def tiny_run(shared_folder, tiny_settings):
    """Train with some of those keys changed, once, and give the run's folder."""
    from nlg_recipes.training.config import make_config
    from nlg_recipes.training.run import train

    def run(**changes):
        def fill(folder):
            train(make_config({**tiny_settings, "output_dir": str(folder), **changes}), "nlg train tiny.yaml")

        return shared_folder(f"run-{hashlib.sha256(repr(sorted(changes.items())).encode()).hexdigest()[:8]}", fill)

    return run


@pytest.fixture(scope="session")
def tiny_triple_run(tiny_run, tiny_t5):
    """The folder of a run for a task on triples."""
    changes = {"configs": ["entries"], "model": str(tiny_t5), "planner": "references", "num_train_epochs": 1}
    return lambda task: tiny_run(task=task, **changes)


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
def tiny_parser(treebank, shared_folder):
    """A real Stanza model, trained on the treebank."""

    def fill(folder):
        import torch

        from nlg_recipes.corpora.parser_training import train_parser

        torch.set_num_threads(1)  # on a busy machine, threads spend a model this small waiting for each other
        train_parser(treebank, folder / "model", steps=60, size=32)

    return shared_folder("parser", fill) / "model"
