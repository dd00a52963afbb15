"""Kills at awkward moments, a full disk and a dead network, each in a process of its own."""

import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from forest import EXAMPLES
from stand_in_hub import serving

from nlg_recipes.corpora.splits import SAMPLE_FOLDER

# Runs `nlg` once for each fault, in a fork, so that the libraries are imported once.
FAULTY = """
import json, os, re, resource, signal, sys

from nlg_recipes.cli import main

faults, sys.argv = json.loads(sys.argv[1]), ["nlg", *sys.argv[2:]]
if sys.argv[1] == "train":
    import nlg_recipes.training.run


def watch(event, given):
    if re.search(fault["at"], f"{event} {given}" if event in ("open", "os.rename", "shutil.rmtree") else ""):
        if "room" in fault:  # no file can grow past this
            resource.setrlimit(resource.RLIMIT_FSIZE, (fault["room"], fault["room"]))
        else:
            os.kill(os.getpid(), signal.SIGKILL)


for fault in faults:
    if not (child := os.fork()):
        if fault:
            sys.addaudithook(watch)
        main()
    print("status", os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
"""
KILLED = -signal.SIGKILL


@pytest.fixture
def with_faults(python):
    """The status of each run of the command, and all that they wrote on standard error."""

    def run(faults, *arguments, cwd):
        options = {} if arguments[0] == "train" else {"preload": ()}
        done = python("-c", FAULTY, json.dumps(faults), *arguments, cwd=cwd, **options)
        return [int(line.split()[1]) for line in done.stdout.splitlines() if line.startswith("status")], done.stderr

    return run


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_run_ends_the_same_whatever_stops_it(with_faults, tiny_settings, tiny_run, tmp_path):
    (tmp_path / "run.yaml").write_text(yaml.safe_dump({**tiny_settings, "output_dir": "run", "save_steps": 2}))
    kills = [
        r"os.rename .*/prepared'",
        r"open .*checkpoint-2/trainer_state.json', 'w'",  # in the first checkpoint, with its weights written
        r"open .*checkpoint-8/README.md', 'w'",  # in a later one, before them
        r"os.rename .*final/nlg_config.json",  # with half of the finished checkpoint in place
        r"os.rename .*run/results.json",
        r"shutil.rmtree .*run/prepared",  # trained, but not tidied or scored
    ]
    faults = [{"at": pattern} for pattern in kills]
    faults.insert(2, {"at": r"open .*checkpoint-4/adapter_config.json', 'w'", "room": 6000})
    statuses, errors = with_faults([*faults, None], "train", "run.yaml", cwd=tmp_path)
    assert statuses == [KILLED, KILLED, 1, KILLED, KILLED, KILLED, KILLED, 0], errors
    assert "error: cannot write the weights in run" in errors

    ours, whole = contents(tmp_path / "run"), contents(tiny_run())
    assert ours.keys() == whole.keys()
    for name in ("adapter_model.safetensors", "nlg_config.json"):
        assert ours[Path(name)] == whole[Path(name)]
    scores = [json.loads(files[Path("results.json")])["scores"]["validation"]["treebanks"] for files in (ours, whole)]
    assert scores[0] == scores[1]


def test_a_build_ends_the_same_whatever_stops_it(with_faults, nlg, tmp_path):
    build = ["build", "msr", "--source", SAMPLE_FOLDER, "--out"]
    nlg(*build, tmp_path / "whole")
    nlg(*build, tmp_path / "out/data", "--seed", 5)
    earlier = contents(tmp_path / "out")
    failures = [
        {"at": r"os.rename .*deep-sample/train-00000.parquet"},
        {"at": r"os.rename .*\.tmp', '[^']*out/data'"},  # the old folder has stepped aside, and the new is not in place
        {"at": r"open .*sample-train.conllu", "room": 500},
    ]
    statuses, errors = with_faults(failures, *build, "out/data", cwd=tmp_path)
    assert (statuses, errors.count("error: ")) == ([KILLED, KILLED, 1], 1)
    assert contents(tmp_path / "out") == earlier
    assert with_faults([None], *build, "out/data", cwd=tmp_path)[0] == [0]
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["data"]
    assert contents(tmp_path / "out/data") == contents(tmp_path / "whole")


def test_output_that_cannot_be_written_is_an_error(tmp_path):
    shutil.copy(EXAMPLES / "ud.conllu", tmp_path)
    command = f"ulimit -f 0; exec '{sys.executable}' -m nlg_recipes convert shallow ud.conllu > out.conllu"
    done = subprocess.run(["bash", "-c", command], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "error: File too large\n")


@pytest.mark.parametrize(("command", "file"), [("realize", "shallow.conllu"), ("verbalize", "triples.txt")])
def test_with_its_models_cached_a_command_asks_no_network(nlg, command, file):
    from huggingface_hub.constants import HF_HOME, HF_HUB_CACHE

    expected = nlg(command, EXAMPLES / file).stdout
    with serving() as hub:
        environment = hub.environment(HF_HOME, token=None) | {"HF_HUB_CACHE": HF_HUB_CACHE}
        assert nlg(command, EXAMPLES / file, env=environment).stdout == expected
        assert not hub.requests


def test_without_its_model_or_a_network_a_command_says_so(nlg, tmp_path):
    with serving() as hub:
        environment = hub.environment(tmp_path) | {"HF_HUB_OFFLINE": "1", "NLG_CACHE": str(tmp_path / "copies")}
        done = nlg("realize", EXAMPLES / "shallow.conllu", env=environment, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert done.stderr.startswith("error: cannot load the model facebook/bart-base: ")


INTERRUPTED = """
import atexit, runpy, signal, sys

signal.signal(signal.SIGINT, signal.default_int_handler)  # whatever started the tests may ignore it
moment, sys.argv = sys.argv[1], ["nlg", *sys.argv[2:]]
sys.addaudithook(lambda event, given: f"{event} {given[:1]}" == moment and signal.raise_signal(signal.SIGINT))
atexit.register(sys.audit, "exit")
runpy.run_module("nlg_recipes", run_name="__main__")
"""


@pytest.mark.parametrize(
    "moment", ["import ('typer',)", "import ('nlg_recipes.trees.tree',)", "open ('ud.conllu',)", "exit ()"]
)
def test_ctrl_c_ends_a_command_without_a_word_at_any_moment(python, moment):
    done = python("-c", INTERRUPTED, moment, "convert", "shallow", "ud.conllu", cwd=EXAMPLES, preload=(), check=False)
    assert (done.returncode, done.stderr) == (130, "")
