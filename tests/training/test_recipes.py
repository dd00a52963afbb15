"""The scripts and configs in recipes/, as a user launches them."""

import json
import os
import socket
import subprocess
import sys

import pytest
import yaml
from forest import EXAMPLES, ROOT

from nlg_recipes.machine import usable_cores
from nlg_recipes.training.config import load_config
from nlg_recipes.training.run import train

SHARED = {ROOT / "recipes/paper" / f"{name}.yaml" for name in ("base", "pretrain", "finetune")}
CONFIGS = sorted(set(ROOT.glob("recipes/**/*.yaml")) - SHARED - set(ROOT.glob("recipes/studies/*")))


def launch(*arguments, cwd, check=True):
    environment = {name: value for name, value in os.environ.items() if name != "OMP_NUM_THREADS"}
    command = [sys.executable, "-m", *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert not check or done.returncode == 0, done.stderr
    return done


@pytest.mark.parametrize("path", CONFIGS, ids=lambda path: str(path.relative_to(ROOT / "recipes")))
def test_every_config_takes_a_step(path, tiny_bart, tmp_path):
    track = load_config(path).configs[0].split("-")[0]
    assert track == path.parent.name
    data = ["--dataset", "sample", "--configs", f"{track}-sample", "--max_train_samples", "4", "--report_splits=[]"]
    size = ["--model", str(tiny_bart), "--max_steps", "1", "--eval_strategy", "no", "--save_strategy", "no"]
    results = train(load_config(path, [*data, *size, "--output_dir", str(tmp_path)]))
    assert (results["track"], results["training"]["steps"]) == (track, 1)


def test_the_papers_grid_is_whole():
    configs = {
        path.relative_to(ROOT / "recipes/paper").as_posix(): load_config(path)
        for path in ROOT.glob("recipes/paper/*/*")
    }
    assert len({config.output_dir for config in configs.values()}) == len(configs) == 38
    for track in ("shallow", "deep"):
        for treebank in ("ewt", "gum", "lines", "partut"):
            alone = configs[f"{track}/{treebank}-0.yaml"]
            assert (alone.model, alone.trainer["num_train_epochs"]) == ("facebook/bart-large", 15)
            for size in (100, 200, 500):
                first, second = configs[f"{track}/pretrain-{size}k.yaml"], configs[f"{track}/{treebank}-{size}k.yaml"]
                assert (first.max_train_samples, first.configs) == (size * 1000, [track])
                assert (second.model, second.configs) == (first.output_dir, [f"{track}-{treebank}"])
    for config in configs.values():
        assert (config.input_format, config.lora_rank, config.trainer["learning_rate"]) == ("indexed", 0, 1e-5)


def test_a_bare_launch_runs_the_sample_on_every_core(tiny_bart, tmp_path, nlg):
    small = ["--model", tiny_bart, "--num_train_epochs", 1, "--max_dev_samples", 1]
    done = launch("accelerate.commands.launch", ROOT / "recipes/finetune.py", *small, cwd=tmp_path)
    assert done.stdout.startswith("sample validation: BLEU ")
    assert done.stdout.count("\n") == 1
    assert "For a real run" in done.stderr
    folder = tmp_path / "runs/sample-finetune"
    training = json.loads((folder / "results.json").read_text())["training"]
    assert training["hardware"].endswith(f", {usable_cores()} threads") or "threads" not in training["hardware"]
    assert len(nlg("realize", EXAMPLES / "ud.conllu", "--model", folder, "--fast").stdout.splitlines()) == 4


def test_two_processes_share_one_run(tiny_bart, tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    place = ["--nproc_per_node", 2, "--master_addr", "127.0.0.1", "--master_port", port]
    small = ["--model", tiny_bart, "--num_train_epochs", 1, "--use_cpu", "--beams", 1]
    shallow = ["--configs", "shallow-sample", "--max_dev_samples", 3]
    done = launch("torch.distributed.run", *place, ROOT / "recipes/pretrain.py", *small, *shallow, cwd=tmp_path)
    results = json.loads((tmp_path / "runs/sample-pretrain/results.json").read_text())
    assert results["training"]["processes"] == 2
    assert results["scores"]["validation"]["treebanks"]["sample"]["sentences"] == 8
    assert done.stdout.count("BLEU") == 1


def test_train_and_evaluate_take_a_built_dataset(tiny_settings, tmp_path):
    from typer.testing import CliRunner

    from nlg_recipes.cli import app
    from nlg_recipes.training.data import SAMPLE_FOLDER

    def nlg(*arguments):
        done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return done.stdout

    nlg("build", "msr", "--source", SAMPLE_FOLDER, "--out", tmp_path / "data")
    (tmp_path / "run.yaml").write_text(yaml.safe_dump({**tiny_settings, "dataset": str(tmp_path / "data")}))
    nlg("train", tmp_path / "run.yaml", "--output_dir", tmp_path / "run", "--max_steps", 1)
    report = json.loads(nlg("evaluate", tmp_path / "run", "--json", "--save", "--outputs", tmp_path / "out"))
    saved = json.loads((tmp_path / "run/results.json").read_text())["scores"]["validation"]
    assert saved["treebanks"] == report["treebanks"]
    references = SAMPLE_FOLDER / "sample-dev.conllu"
    scored = json.loads(nlg("score", "sr", tmp_path / "out/sample-validation.txt", references, "--json"))
    assert scored["bleu"] == report["treebanks"]["sample"]["bleu"]
