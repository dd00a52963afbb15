from dataclasses import replace

import pytest
import yaml
from forest import ROOT

from nlg_recipes import Verbalizer
from nlg_recipes.checkpoint.locating import SHIPPED
from nlg_recipes.checkpoint.results import load_results
from nlg_recipes.studies.planning import STUDIES, PlanningGrid
from nlg_recipes.training.config import make_config

SHIPPED_GRID = PlanningGrid.load(ROOT / "recipes/studies/planning.yaml")


@pytest.fixture(scope="module")
def grid(tiny_t5, tmp_path_factory):
    train = {"model": str(tiny_t5), "lora_rank": 2, "max_steps": 2, "beams": 1, "eval_strategy": "no"}
    folder = str(tmp_path_factory.mktemp("planning"))
    small = {"dataset": "sample", "split": "validation", "max_samples": 2, "planner": "counts"}
    return replace(SHIPPED_GRID, output_dir=folder, train=train, checkpoints={}, **small)


def test_systems_compares_three_equal_runs_and_skips_what_is_done(grid, monkeypatch):
    report = STUDIES["systems"](grid, "study")
    labels = ["end to end", "teacher exposure", "planner + realizer", "realizer, reference plans"]
    assert [row[0] for row in report.rows] == labels
    assert all(
        float(row[2]) == pytest.approx(float(row[1]) - float(report.rows[0][1]), abs=0.02) for row in report.rows[1:]
    )
    monkeypatch.setattr(Verbalizer, "stream", lambda *_: pytest.fail("written again"))
    assert STUDIES["systems"](grid, "study") == report


def test_cohesion_has_a_column_for_each_system(grid, tiny_parser):
    report = STUDIES["cohesion"](replace(grid, parser=str(tiny_parser)), "study")
    assert report.header[1:] == ["end to end", "teacher exposure", "planner + realizer", "references"]
    assert [row[0] for row in report.rows[:3]] == ["words", "sentences", "coordinated nps"]


def test_plans_and_lambda_share_the_shipped_realizers_texts(grid, tmp_path):
    rows = {row[0]: row[1:] for row in STUDIES["plans"](grid, "study").rows}
    assert (list(rows), rows["references"][0]) == (["references", "counts", "random"], "1.000")
    assert float(rows["references"][1]) > float(rows["random"][1])
    report = STUDIES["lambda"](replace(grid, planner="random"), "study")
    assert [row[0] for row in report.rows] == [f"0.{tenths}" for tenths in range(1, 10)]
    report.save(tmp_path, "lambda")
    assert (tmp_path / "lambda.png").is_file()


def test_a_system_with_a_checkpoint_is_not_trained(grid, tmp_path):
    given = replace(grid, output_dir=str(tmp_path), checkpoints={"realizer": "realizer"})
    assert given.trained("realizer", "study") == "realizer"
    assert not list(tmp_path.iterdir())


def test_the_shipped_grid_gives_the_baselines_the_shipped_realizers_budget():
    config = make_config({**SHIPPED_GRID.train, "task": "end-to-end"}).flat()
    shipped = load_results(SHIPPED / "realizer")
    assert config["max_steps"] == shipped["training"]["steps"]
    for key in ("model", "batch_tokens", "lora_rank", "learning_rate"):
        assert config[key] == shipped["config"][key]


def test_a_grid_of_version_0_1_has_no_checkpoints(tmp_path):
    keys = yaml.safe_load((ROOT / "recipes/studies/planning.yaml").read_text())
    del keys["checkpoints"], keys["train"]["extends"]
    (tmp_path / "grid.yaml").write_text(yaml.safe_dump(keys))
    assert PlanningGrid.load(tmp_path / "grid.yaml").checkpoints == {}
