import json

import pytest
from facts import LIGHT, LIGHT_PLAN, LIGHT_TEXT
from huggingface_hub import ModelCard
from transformers import AutoTokenizer

from nlg_recipes import Planner, Verbalizer
from nlg_recipes.checkpoint.subword_codec import SubwordCodec
from nlg_recipes.corpora.splits import open_split
from nlg_recipes.training.config import make_config
from nlg_recipes.training.run import train
from nlg_recipes.training.triple_examples import plan_examples, text_examples

CARELESS = "Skarvø Light is in Port Amsel."
ROW = {"id": "1", "triples": LIGHT, "references": [CARELESS, LIGHT_TEXT], "plans": [[[0, 1, 2]], LIGHT_PLAN]}
FIRST, SECOND = "Skarvo Light was finished on 2 May 1894.", "It stands in Port Amsel, which Inês Dorr & Sons lead."
LEADER = "Port Amsel | leader name | Inês Dorr & Sons"
PLANNED = f"* Skarvo Light | completion date | May 2, 1894 * Skarvo Light | location | Port Amsel + {LEADER}"
FLAT = f"* Skarvo Light | completion date | May 2, 1894 + location | Port Amsel + {LEADER}"


@pytest.mark.parametrize(
    ("task", "expected"),
    [
        ("realizer", [(PLANNED, f"{FIRST} {SECOND}")]),
        ("end-to-end", [(FLAT, f"{FIRST} {SECOND}")]),
        ("teacher-exposure", [(FLAT, f"{FIRST} {SECOND}"), (f"{FLAT} * {FIRST}", SECOND)]),
    ],
)
def test_each_task_makes_its_examples_from_the_complete_text(tiny_t5, task, expected):
    assert list(text_examples([ROW], task, 1, SubwordCodec(AutoTokenizer.from_pretrained(tiny_t5)))) == expected


def test_a_planner_sees_drafts_by_counts_that_lack_the_entry():
    counts, examples = plan_examples([{**ROW, "plans": [LIGHT_PLAN]}])
    assert "location" in counts.places
    source = "A completion date? B + A location? C * C leader name? D *"
    assert list(examples) == [(source, "completion date * location + leader name *")] * 2


def test_a_planner_learns_nothing_from_deepnlgs_dev_and_test():
    held = [{**ROW, "triples": [("a", split, "b")] * 3, "deepnlg_split": split} for split in ("validation", "test")]
    counts, examples = plan_examples([ROW, *held])
    assert not {"validation", "test"} & set(counts.places)
    assert len(list(examples)) == 4


@pytest.mark.parametrize(("task", "metric"), [("planner", "pqm"), ("realizer", "bleu"), ("end-to-end", "bleu")])
def test_a_run_is_scored_by_its_tasks_metric(tiny_triple_run, task, metric):
    results = json.loads((tiny_triple_run(task) / "results.json").read_text())
    score = results["scores"]["validation"]["subsets"]["all"][metric]
    assert (results["task"], len(results["training"]["dev_curve"])) == (task, 1)
    assert metric in results["training"]["dev_curve"][0]
    indexed = ModelCard.load(tiny_triple_run(task) / "README.md").data.eval_results[0]
    assert (indexed.metric_type, indexed.metric_value) == (metric, pytest.approx(score, abs=0.01))


def test_a_full_fine_tuning_learns_its_text(tiny_settings, tiny_t5, tmp_path):
    keys = {"task": "realizer", "configs": ["entries"], "model": str(tiny_t5), "planner": "references", "lora_rank": 0}
    size = {"max_train_samples": 1, "num_train_epochs": 150, "learning_rate": 0.03, "precision": "fp32"}
    quiet = {"eval_strategy": "no", "report_splits": [], "output_dir": str(tmp_path)}
    train(make_config(tiny_settings | keys | size | quiet))
    row = open_split("sample", "entries", "train")[0]
    assert Verbalizer.from_pretrained(tmp_path, check=False)([row["triples"]], row["plans"]) == row["references"]


def test_the_shipped_counts_still_score_what_the_card_says(corpora, tmp_path):
    from nlg_recipes.checkpoint.locating import SHIPPED
    from nlg_recipes.checkpoint.results import load_results
    from nlg_recipes.corpora.deepnlg import build_deepnlg
    from nlg_recipes.evaluation.triples import score_planner

    build_deepnlg(tmp_path / "data", corpora)
    rows = open_split(str(tmp_path / "data"), "entries", "validation")
    recorded = load_results(SHIPPED / "planner")["scores"]["validation"]["subsets"]["all"]["draft_pqm"]
    assert score_planner(Planner.from_pretrained("counts"), rows)[0]["all"]["pqm"] == pytest.approx(recorded)
