"""The scripts and configs in recipes/, as a user launches them."""

import ast
import json
import os
import runpy
import subprocess
import sys

import pytest
import yaml
from forest import EXAMPLES, ROOT

from nlg_recipes.cores import usable_cores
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
def test_every_config_takes_a_step(path, tiny_bart, tiny_t5, tiny_deberta, tmp_path):
    of_triples, track = path.parent.name == "triples", load_config(path).configs[0].split("-")[0]
    config, model = ("entries", tiny_t5) if of_triples else (f"{track}-sample", tiny_bart)
    config, model = ("checks", tiny_deberta) if path.stem == "checker" else (config, model)
    data = ["--dataset", "sample", "--configs", config, "--max_train_samples", "4", "--report_splits=[]"]
    data += ["--eval_configs", "null", "--skip_train_samples", "0"]
    size = ["--model", str(model), "--max_steps", "1", "--eval_strategy", "no", "--save_strategy", "no"]
    size += ["--model_revision", "null"]
    results = train(load_config(path, [*data, *size, "--output_dir", str(tmp_path)]))
    assert results["training"]["steps"] == 1
    if of_triples:
        assert results["task"] == ("editor" if path.stem.startswith("editor") else path.stem.removesuffix("-deepnlg"))
    else:
        assert results["track"] == track == path.parent.name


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


@pytest.mark.parametrize(("name", "metric"), [("planner", "PQM"), ("realizer", "BLEU")])
def test_the_recipes_for_triples_run_bare(name, metric, tiny_t5, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["", "--model", str(tiny_t5), "--max_steps", "1", "--planner", "counts"])
    runpy.run_path(ROOT / f"recipes/{name}.py", run_name="__main__")
    printed = capsys.readouterr()
    assert printed.out.startswith(f"validation, all: {metric} ")
    assert f"recipes/triples/{name}.yaml" in printed.err


def test_train_and_evaluate_take_a_built_dataset(tiny_settings, tmp_path):
    from typer.testing import CliRunner

    from nlg_recipes.cli import app
    from nlg_recipes.corpora.splits import SAMPLE_FOLDER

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


def test_a_copied_recipe_with_a_callback_trains_what_nlg_train_does(tiny_settings, tiny_run, tmp_path, monkeypatch):
    callback = """
from transformers import TrainerCallback

steps_seen = []


class CountSteps(TrainerCallback):
    def on_step_end(self, args, state, control, **kwargs):
        steps_seen.append(state.global_step)


def main("""
    recipe = (ROOT / "recipes/finetune.py").read_text().replace("callbacks=[]", "callbacks=[CountSteps()]")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(recipe.replace("\ndef main(", callback))
    (tmp_path / "run.yaml").write_text(yaml.safe_dump({**tiny_settings, "output_dir": "run"}))
    monkeypatch.setattr(sys, "argv", ["mine.py", "run.yaml"])
    steps_seen = runpy.run_path("mine.py", run_name="__main__")["steps_seen"]

    training = json.loads((tmp_path / "run/results.json").read_text())["training"]
    assert steps_seen == list(range(1, training["steps"] + 1))
    assert training["command"] == "accelerate launch mine.py run.yaml"
    for name in ("adapter_model.safetensors", "nlg_config.json"):
        assert (tmp_path / "run" / name).read_bytes() == (tiny_run() / name).read_bytes()


@pytest.mark.parametrize("name", ["pretrain", "finetune", "planner", "realizer", "checker"])
def test_a_recipe_takes_the_steps_of_nlg_train(name):
    def statements(source):
        (function,) = (node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef))
        return [ast.unparse(statement).replace(", callbacks=[]", "") for statement in function.body[1:-1]]

    in_one_call = (ROOT / "src/nlg_recipes/training/run.py").read_text()
    assert statements((ROOT / f"recipes/{name}.py").read_text()) == statements(in_one_call)
