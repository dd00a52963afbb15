import json
import math

import pytest
import torch

from nlg_recipes import Checker, NlgError
from nlg_recipes.checkpoint.results import load_results
from nlg_recipes.hub.export import export_merged
from nlg_recipes.training.checker_task import checker_loss

SETS, TEXTS = [[("Orla Lamp", "weight", "3 kg")]], ["Weighing 3 kg, the Orla Lamp is red."]


def test_the_loss_takes_either_fault_for_unstated_and_any_word_of_a_claim():
    verdicts, tokens = torch.tensor([[0.5, 0.25, 0.25]] * 2).log(), torch.tensor([[0.5, 0.5, 1, 2, 99]]).log()
    batch = dict.fromkeys(("input_ids", "match_ids", "segment_ids"))
    batch |= {"verdicts": torch.tensor([0, 3]), "support": torch.tensor([[0, 0, 1, 1, -1]])}
    loss = checker_loss(lambda **_: (verdicts, tokens), None, batch)
    assert loss.item() == pytest.approx(-math.log(1 / 2 * 1 / 2 * 1 / 2 * 3 / 4) / 2)


def test_a_run_trains_both_heads_and_leaves_scores_and_a_card(tiny_checker):
    from safetensors.torch import load_file

    weights = load_file(tiny_checker / "adapter_model.safetensors")
    whole = {name.split(".")[2] for name, tensor in weights.items() if "lora" not in name and tensor.any()}
    assert whole == {"match_embeddings", "classifier", "support_head"}
    results = load_results(tiny_checker)
    assert all(0 <= point["auc"] <= 1 for point in results["training"]["dev_curve"])
    scores = results["scores"]["validation"]["corpora"]["everyday"]
    assert f"| {scores['caught']:.1f} | {scores['flagged']:.1f} |" in (tiny_checker / "README.md").read_text()


def test_evaluate_gives_the_runs_scores(tiny_checker, nlg, tmp_path):
    report = json.loads(nlg("evaluate", tiny_checker, "--limit", 8, "--json", "--outputs", tmp_path).stdout)
    assert report["corpora"] == load_results(tiny_checker)["scores"]["validation"]["corpora"]
    assert len((tmp_path / "checks-validation.jsonl").read_text().splitlines()) == 8


def test_an_exported_checker_checks_the_same(tiny_checker, tmp_path):
    export_merged(tiny_checker, tmp_path / "merged")
    adapted, merged = (Checker.from_pretrained(folder)(SETS, TEXTS) for folder in (tiny_checker, tmp_path / "merged"))
    assert merged == adapted


def test_a_checker_is_trained_further(tiny_checker, tiny_run):
    folder = tiny_run(task="checker", configs=["checks"], model=str(tiny_checker), max_steps=1, max_dev_samples=4)
    assert load_results(folder)["training"]["start_score"] is not None


def test_a_model_that_knows_no_entailment_is_refused(tiny_run, tiny_t5):
    with pytest.raises(NlgError, match="a checker starts from a DeBERTa-v3"):
        tiny_run(task="checker", configs=["checks"], model=str(tiny_t5))
