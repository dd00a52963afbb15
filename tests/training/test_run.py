import json

import pytest
import torch
from safetensors.torch import load_file
from transformers import AutoModelForSeq2SeqLM

from nlg_recipes import NlgError, Realizer
from nlg_recipes.training.config import load_config, make_config
from nlg_recipes.training.run import train
from nlg_recipes.training.run_folder import claimed
from nlg_recipes.training.trainer import RecipeTrainer


@pytest.fixture
def config(tiny_settings, tmp_path):
    return lambda **changes: make_config({**tiny_settings, "output_dir": str(tmp_path / "run"), **changes})


def results(folder):
    return json.loads((folder / "results.json").read_text())


def adapter(folder):
    return load_file(folder / "adapter_model.safetensors")


def test_a_run_leaves_its_config_a_checkpoint_results_and_a_card(tiny_run, tiny_settings):
    folder = tiny_run()
    names = {"config.yaml", "adapter_config.json", "adapter_model.safetensors", "nlg_config.json", "results.json"}
    assert {path.name for path in folder.glob("[!.]*")} == names | {"README.md"}
    assert load_config(folder / "config.yaml") == make_config({**tiny_settings, "output_dir": str(folder)})
    scores = results(folder)["scores"]["validation"]["treebanks"]["sample"]
    assert (scores["sentences"], scores["of"], scores["incomplete"]) == (2, 8, 0)
    row = f"| sample | 2 of 8 | {scores['bleu']:.2f} | {scores['nist']:.2f} | {scores['dist']:.2f} |"
    assert row in (folder / "README.md").read_text()
    assert all(weights.abs().sum() > 0 for weights in adapter(folder).values())


def test_a_full_fine_tuning_is_a_plain_transformers_folder(tiny_run, tiny_bart):
    folder = tiny_run(input_format="indexed", lora_rank=0)
    ours, base = (AutoModelForSeq2SeqLM.from_pretrained(path) for path in (folder, tiny_bart))
    assert not torch.equal(ours.lm_head.weight, base.lm_head.weight)
    assert not ours.generation_config.no_repeat_ngram_size
    assert not [*folder.glob("*.bin"), *folder.glob("*.pt")]


def test_what_is_too_long_is_counted(tiny_run):
    training = results(tiny_run(input_format="indexed", lora_rank=0))["training"]
    assert training["left_out"] > 0
    assert training["left_out"] + training["sentences"] == 32


def test_a_model_learns_its_training_sentences(config, tmp_path):
    """Without constraints, so that the words can only have come from the weights."""
    from nlg_recipes.corpora.rows import tree_from_row
    from nlg_recipes.corpora.splits import open_split

    changes = {"lora_rank": 0, "constrained": False, "max_train_samples": 1, "num_train_epochs": 120}
    train(config(**changes, learning_rate=0.02, eval_strategy="no", report_splits=[], precision="fp32"))
    row = open_split("sample", "shallow-sample", "train")[0]
    assert Realizer.from_pretrained(tmp_path / "run")(tree_from_row(row)) == [row["text"]]


@pytest.mark.parametrize("damaged", [False, True])
def test_an_interrupted_run_resumes_to_the_same_weights(config, tiny_run, tmp_path, monkeypatch, damaged):
    steps, real = [], RecipeTrainer.training_step
    whole = tiny_run()
    total = results(whole)["training"]["steps"]

    def step(trainer, *arguments):
        steps.append(trainer.state.global_step)
        if len(steps) == total:
            raise KeyboardInterrupt
        return real(trainer, *arguments)

    monkeypatch.setattr(RecipeTrainer, "training_step", step)
    with pytest.raises(KeyboardInterrupt):
        train(config(save_steps=1, save_total_limit=3))
    if damaged:
        (tmp_path / "run" / f"checkpoint-{total - 1}" / "trainer_state.json").write_text('{"epo')
    train(config(save_steps=1, save_total_limit=3))
    assert steps[total:] == list(range(total - 1 - damaged, total))
    torch.testing.assert_close(adapter(tmp_path / "run"), adapter(whole), rtol=0, atol=0)


@pytest.mark.parametrize(("rank", "name"), [(2, "lora_B"), (0, "fc1.weight")])
def test_the_checkpoint_with_the_best_dev_bleu_is_kept(config, tmp_path, monkeypatch, rank, name):
    curve, seen, real = iter([10.0, 30.0, 20.0]), [], RecipeTrainer.__init__

    def score(model):
        seen.append(next(p.detach().clone() for key, p in model.named_parameters() if name in key and "fc1" in key))
        return {"bleu": next(curve)}

    monkeypatch.setattr(RecipeTrainer, "__init__", lambda trainer, *given: real(trainer, *given[:-1], score))
    training = train(config(num_train_epochs=3, lora_rank=rank, report_splits=[]))["training"]
    assert [entry["bleu"] for entry in training["dev_curve"]] == [10, 30, 20]
    assert training["best_step"] == training["steps"] * 2 // 3
    (file,) = (tmp_path / "run").glob("*.safetensors")
    (saved,) = (w for key, w in load_file(file).items() if name in key and "fc1" in key and "encoder.layers" in key)
    assert [torch.equal(saved, weights.to(saved.dtype)) for weights in seen] == [False, True, False]


def test_fine_tuning_goes_on_from_a_checkpoint(config, tiny_run, tiny_bart, tmp_path):
    after = train(config(model=str(tiny_run()), learning_rate=0.0, num_train_epochs=1))
    torch.testing.assert_close(adapter(tmp_path / "run"), adapter(tiny_run()), rtol=0, atol=0)
    assert after["base_model"] == str(tiny_bart)
    assert after["training"]["after"]["training"] == results(tiny_run())["training"]


def test_a_finished_run_is_left_alone(tiny_run, tiny_settings):
    folder = tiny_run()
    before = {path: path.read_bytes() for path in folder.glob("[!.]*")}
    assert train(make_config({**tiny_settings, "output_dir": str(folder)})) == results(folder)
    with pytest.raises(NlgError, match="holds a run with another seed"):
        train(make_config({**tiny_settings, "output_dir": str(folder), "seed": 7}))
    assert {path: path.read_bytes() for path in folder.glob("[!.]*")} == before


def test_a_folder_in_other_use_is_refused(config, tmp_path):
    with claimed(config()), pytest.raises(NlgError, match="another run is writing"):
        train(config())
    (tmp_path / "run" / "notes.txt").write_text("mine")
    with pytest.raises(NlgError, match="is not empty and holds no run"):
        train(config())


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"dataset": "data/absent"}, "there is no dataset in data/absent"),
        ({"configs": ["shallow-ewt"]}, "the sample has the configs"),
        ({"configs": ["shallow-sample", "deep-sample"]}, "all shallow or all deep"),
        ({"eval_configs": ["deep-sample"]}, "deep-sample cannot score a shallow model"),
        ({"report_splits": ["test"]}, "has no test split"),
        ({"max_source_length": 2}, "no training example fits"),
        ({"lr_scheduler_type": "wavy"}, "bad trainer settings"),
        ({"configs": ["entries"]}, "holds triples; set `task`"),
        ({"task": "planner"}, "the task planner reads the config entries"),
        ({"task": "realizer", "configs": ["entries"], "planner": "shallow"}, "not for planner"),
        ({"model": "."}, "cannot load the model"),
    ],
)
def test_a_mistake_is_found_before_training_and_leaves_the_folder_free(config, tmp_path, changes, message):
    with pytest.raises(NlgError, match=message):
        train(config(**changes))
    assert not list(tmp_path.glob("run/[!.]*"))
