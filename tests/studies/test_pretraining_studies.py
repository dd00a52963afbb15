import json
import re
import socket
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import yaml
from forest import ROOT

from nlg_recipes.checkpoint.locating import SHIPPED
from nlg_recipes.checkpoint.results import load_results
from nlg_recipes.errors import NlgError
from nlg_recipes.studies import grid as studies_grid
from nlg_recipes.studies.grid import Grid
from nlg_recipes.studies.pretraining import STUDIES
from nlg_recipes.training.config import load_config, make_config
from nlg_recipes.training.trainer import RecipeTrainer


@pytest.fixture(scope="module")
def grid(tiny_settings, tmp_path_factory):
    return Grid(
        output_dir=str(tmp_path_factory.mktemp("studies")),
        split="validation",
        pretrain={**tiny_settings, "eval_strategy": "no"},
        finetune={**tiny_settings, "eval_strategy": "no", "max_steps": 2},
        corpora={"silver": {"sizes": [8, 4]}},
        gold={"sizes": [6]},
        epochs={"max_steps": -1, "num_train_epochs": 2, "max_train_samples": 4},
    )


def results(grid, name):
    return json.loads(Path(grid.output_dir, name, "results.json").read_text())


def test_synthetic_compares_equal_fine_tunings_and_skips_what_is_done(grid, tmp_path, monkeypatch):
    report = STUDIES["synthetic"](grid, "study")
    runs = [results(grid, f"treebanks{after}") for after in ("", "-after-silver-4", "-after-silver-8")]
    bleu = [run["scores"]["validation"]["treebanks"]["sample"]["bleu"] for run in runs]
    assert [run["training"]["steps"] for run in runs] == [2, 2, 2]
    second = runs[2]["training"]["after"]
    assert second["config"]["skip_train_samples"] == second["training"]["sentences"] == 4
    assert second["training"]["after"]["training"]["sentences"] == 4
    assert report.rows[2][:2] == ["silver, 8", f"{bleu[2]:.2f}"]
    gain, low, high = map(float, re.fullmatch(r"(\S+) \((\S+) to (\S+)\)", report.rows[2][2]).groups())
    assert gain == pytest.approx(bleu[2] - bleu[0], abs=0.006) and low - 0.05 <= gain <= high + 0.05
    assert report.curves == {"silver": list(zip([0, 4, 8], bleu, strict=True))}

    monkeypatch.setattr(RecipeTrainer, "train", lambda *_, **__: pytest.fail("trained again"))
    assert STUDIES["synthetic"](grid, "study") == report
    # Version 0.1 kept no outputs, so its runs are scored again.
    Path(grid.output_dir, "outputs/treebanks/sample-validation.txt").unlink()
    assert STUDIES["synthetic"](grid, "study") == report
    report.save(tmp_path, "synthetic")
    assert (tmp_path / "synthetic.md").read_text().startswith("| synthetic data | sample | Δ |")
    assert (tmp_path / "synthetic.png").read_bytes().startswith(b"\x89PNG")


def test_gold_varies_the_treebank_size(grid):
    assert [row[:2] for row in STUDIES["gold"](grid, "study").rows] == [["8", "0"], ["8", "6"], ["0", "6"]]
    assert results(grid, "gold-6-after-silver-8")["training"]["sentences"] == 6


def test_all_of_the_gold_data_is_the_run_of_the_other_study(grid):
    rows = STUDIES["gold"](replace(grid, gold={"sizes": ["all", 6]}), "study").rows
    whole = str(results(grid, "treebanks")["training"]["sentences"])
    assert [row[:2] for row in rows] == [["8", "0"], ["8", "6"], ["8", whole], ["0", whole]]
    assert not list(Path(grid.output_dir).glob("gold-all*"))


def test_given_checkpoints_are_neither_trained_nor_changed(grid, tmp_path, monkeypatch):
    report = STUDIES["synthetic"](grid, "study")
    names = ("treebanks", "silver-4", "silver-8", "treebanks-after-silver-4", "treebanks-after-silver-8")
    given = replace(grid, output_dir=str(tmp_path), checkpoints={name: f"{grid.output_dir}/{name}" for name in names})
    before = [results(grid, name) for name in names]
    monkeypatch.setattr(RecipeTrainer, "train", lambda *_, **__: pytest.fail("trained again"))
    assert STUDIES["synthetic"](given, "another command") == report
    assert [results(grid, name) for name in names] == before
    assert [path.name for path in tmp_path.iterdir()] == ["outputs"]
    monkeypatch.setattr(studies_grid, "evaluate_checkpoint", lambda _: pytest.fail("scored again"))
    assert STUDIES["synthetic"](given, "study") == report


def test_a_grid_extends_another(tmp_path):
    whole, short = (Grid.load(ROOT / f"recipes/studies/{name}.yaml") for name in ("deep", "deep-short"))
    assert short == replace(whole, corpora={"amalgum": {"sizes": [25000, 204379]}})
    (tmp_path / "grid.yaml").write_text(yaml.safe_dump({"extends": str(ROOT / "recipes/studies/deep-short.yaml")}))
    assert Grid.load(tmp_path / "grid.yaml") == short


def test_two_processes_share_a_study(grid, tmp_path):
    # The baseline is given, so the processes score it before they have trained anything else together.
    STUDIES["synthetic"](grid, "study")
    given = {name: f"{grid.output_dir}/{name}" for name in ("treebanks", "silver-4")}
    small = {**vars(grid), "output_dir": "runs", "corpora": {"silver": {"sizes": [4]}}, "checkpoints": given}
    (tmp_path / "grid.yaml").write_text(yaml.safe_dump(small))
    launch = ["accelerate.commands.launch", "--config_file", ROOT / "accelerate_configs/multi_cpu.yaml"]
    with socket.create_server(("127.0.0.1", 0)) as probe:
        launch += ["--main_process_ip", "127.0.0.1", "--main_process_port", str(probe.getsockname()[1])]
    command = [sys.executable, "-m", *launch, ROOT / "recipes/study.py", "synthetic", "grid.yaml"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout == (tmp_path / "runs/synthetic.md").read_text()
    training = json.loads((tmp_path / "runs/treebanks-after-silver-4/results.json").read_text())["training"]
    assert training["processes"] == 2 and training["command"].startswith("accelerate launch")


def test_the_shipped_grid_has_the_stages_of_the_shipped_checkpoints(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    trained = []
    monkeypatch.setattr(studies_grid, "train", lambda config, _: trained.append(config))
    grid = Grid.load(ROOT / "recipes/studies/deep.yaml")
    assert grid.pretrained(grid.largest, "study").model == "deep-pretrained"
    assert grid.finetuned("treebanks", grid.largest, {}, "study").model == "deep" and not trained
    replace(grid, checkpoints={}).finetuned("treebanks", grid.largest, {}, "study")
    names = ("pretrain", "pretrain-2", "pretrain-3", "finetune")
    recipes = [load_config(ROOT / f"recipes/deep/{name}.yaml", ["--precision", "int8"]) for name in names]
    assert trained[:3] == recipes[:3]
    assert trained[3].flat() | {"output_dir": "runs/deep", "model": "deep-pretrained"} == recipes[3].flat()
    assert trained[3].model == load_results(SHIPPED / "deep-pretrained")["config"]["output_dir"]


def test_epochs_has_a_row_for_each(grid):
    report = STUDIES["epochs"](grid, "study")
    curve = results(grid, "epochs")["training"]["dev_curve"]
    assert [[row[0], row[2]] for row in report.rows] == [[str(n), f"{curve[n - 1]['bleu']:.2f}"] for n in (1, 2)]


def test_the_shipped_grid_has_valid_keys(tmp_path):
    grid = Grid.load(ROOT / "recipes/studies/deep.yaml")
    stages = [{**grid.pretrain, **corpus} for corpus in grid.corpora.values()]
    for keys in (*stages, {**grid.finetune, **grid.gold}, {**grid.finetune, **grid.epochs}):
        keys.pop("sizes", None)
        assert make_config({**keys, "output_dir": "x"}).configs[0].startswith("deep")
    (tmp_path / "grid.yaml").write_text(yaml.safe_dump({**vars(grid), "gold": {"sizes": "many"}}))
    with pytest.raises(NlgError, match="need `sizes`"):
        Grid.load(tmp_path / "grid.yaml")
    (tmp_path / "grid.yaml").write_text(yaml.safe_dump({**vars(grid), "checkpoints": {"amalgum-200000": "deep"}}))
    with pytest.raises(NlgError, match="amalgum-200000 is none of the runs amalgum-25000, "):
        Grid.load(tmp_path / "grid.yaml")
