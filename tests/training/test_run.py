import json
import logging
import shutil

import pytest
import torch
from datasets import Dataset
from huggingface_hub import ModelCard
from safetensors.torch import load_file
from transformers import (
    AutoModelForSeq2SeqLM,
    AutoModelForSequenceClassification,
    AutoTokenizer,
    BertConfig,
    BertForSequenceClassification,
    DataCollatorWithPadding,
)

from nlg_recipes import NlgError, Realizer
from nlg_recipes.machine import best_device
from nlg_recipes.training import run_state
from nlg_recipes.training.arguments import epochs_for, training_arguments
from nlg_recipes.training.config import load_config, make_config
from nlg_recipes.training.models import load_model
from nlg_recipes.training.run import train
from nlg_recipes.training.run_folder import claimed, save_config
from nlg_recipes.training.tasks import TreeTask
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

    monkeypatch.setattr(RecipeTrainer, "__init__", lambda trainer, **given: real(trainer, **given | {"score": score}))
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
        ({"model_revision": "v2"}, "model_revision is for a model on the Hub"),
        ({"model": "."}, "cannot load the model"),
    ],
)
def test_a_mistake_is_found_before_training_and_leaves_the_folder_free(config, tmp_path, changes, message):
    with pytest.raises(NlgError, match=message):
        train(config(**changes))
    assert not list(tmp_path.glob("run/[!.]*"))


def test_another_number_of_processes_cannot_resume_a_run(config, tmp_path):
    checkpoint = tmp_path / "run/checkpoint-2"
    checkpoint.mkdir(parents=True)
    save_config(config())
    for name in ("trainer_state.json", "rng_state_0.pth", "rng_state_1.pth"):
        (checkpoint / name).write_text("{}")
    with pytest.raises(NlgError, match="was begun with --num_processes 2, not 1; resume it with 2"):
        train(config())
    assert len(list(checkpoint.iterdir())) == 3


def test_a_finished_runs_card_can_be_corrected(config, tiny_run, tmp_path):
    folder = shutil.copytree(tiny_run(), tmp_path / "run")
    corrected = train(config(license="MIT", credits="By me."))
    assert (corrected["training"], corrected["config"]["license"]) == (results(tiny_run())["training"], "mit")
    card = ModelCard.load(folder / "README.md")
    assert card.data.license == load_config(folder / "config.yaml").license == "mit"
    assert "By me." in card.text


@pytest.mark.parametrize(("curve", "kept"), [([20.0, 10.0, 20.0], True), ([20.0, 21.0, 10.0], False)])
def test_the_starting_checkpoint_stays_unless_a_step_beats_it(config, tiny_run, tmp_path, monkeypatch, curve, kept):
    start, scores, warnings = tiny_run(), iter(curve), []
    monkeypatch.setattr(TreeTask, "dev_scorer", lambda *_: lambda model: {"bleu": next(scores)})
    monkeypatch.setattr(run_state.logger, "warning", warnings.append)
    training = train(config(model=str(start), max_train_samples=8, report_splits=[]))["training"]
    assert (training["start_score"], training["best_step"]) == (20, 0 if kept else training["steps"] // 2)
    # The draft has learnt these trees already, so only the weights are sure to change.
    for name in ("adapter_model.safetensors", "nlg_config.json") if kept else ("adapter_model.safetensors",):
        assert ((tmp_path / "run" / name).read_bytes() == (start / name).read_bytes()) == kept
    assert any(f"Training found nothing better than {start}" in warning for warning in warnings) == kept


@pytest.mark.parametrize("rank", [0, 2])
def test_accelerates_bf16_is_followed(config, monkeypatch, rank):
    monkeypatch.setenv("ACCELERATE_MIXED_PRECISION", "bf16")
    size = {"max_steps": 1, "max_train_samples": 2, "max_dev_samples": 1, "report_splits": []}
    assert train(config(lora_rank=rank, **size))["training"]["precision"] == "bf16"


@pytest.mark.parametrize(
    ("launched", "precision", "message"),
    [("bf16", "fp32", "bf16 contradicts the precision fp32"), ("fp16", "auto", "fp16 is not supported")],
)
def test_another_precision_of_accelerates_is_refused(config, monkeypatch, launched, precision, message):
    monkeypatch.setenv("ACCELERATE_MIXED_PRECISION", launched)
    with pytest.raises(NlgError, match=message):
        train(config(precision=precision))


def test_a_launch_for_the_cpu_stays_there_and_a_process_takes_one_gpu(tmp_path, monkeypatch):
    """The GPUs are pretended, so this shows the choice and no more."""
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    assert best_device() == "cuda"
    monkeypatch.setenv("ACCELERATE_USE_CPU", "True")
    arguments = training_arguments(str(tmp_path), {}, metric=None)
    assert (best_device(), arguments.device.type, arguments.n_gpu) == ("cpu", "cpu", 0)
    arguments._n_gpu = 4  # as transformers counts them; with more than one it would use DataParallel
    assert (arguments.n_gpu, arguments.train_batch_size) == (1, arguments.per_device_train_batch_size)


def test_open_epochs_follow_the_number_of_examples(config):
    assert [epochs_for(examples) for examples in (1, 50, 200, 1000, 10**6)] == [3, 3, 2, 1, 1]
    results = train(config(num_train_epochs=None, max_train_samples=2, eval_strategy="no", report_splits=[]))
    assert (results["training"]["epochs"], results["config"]["num_train_epochs"]) == (3, None)


def test_data_seed_orders_the_batches_and_an_idle_key_is_named(config, tmp_path, monkeypatch):
    warnings, size = [], {"max_steps": 2, "max_train_samples": 12, "eval_strategy": "no", "report_splits": []}
    monkeypatch.setattr(logging.Logger, "warning", lambda _, text, *values, **__: warnings.append(text % values))
    train(config(**size, output_dir=str(tmp_path / "first")))
    train(config(**size, data_seed=1, per_device_train_batch_size=2, texts_per_entry=2))
    first, second = adapter(tmp_path / "first"), adapter(tmp_path / "run")
    assert not all(torch.equal(first[name], second[name]) for name in first)
    assert [warning for warning in warnings if "has no effect" in warning] == [
        "texts_per_entry has no effect on the task surface-realization",
        "per_device_train_batch_size has no effect unless batch_tokens is 0",
    ]


def test_a_task_may_bring_a_classifier_with_its_collator_and_its_loss(tiny_bart, tmp_path):
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    BertForSequenceClassification(BertConfig(vocab_size=20, **sizes)).save_pretrained(tmp_path / "bert")
    AutoTokenizer.from_pretrained(tiny_bart).save_pretrained(tmp_path / "bert")
    arguments = training_arguments(str(tmp_path), {"max_steps": 2, "disable_tqdm": True}, metric=None)
    kind = {"auto_class": AutoModelForSequenceClassification, "peft_task": "SEQ_CLS"}
    initial = load_model(str(tmp_path / "bert"), lora_rank=2, **kind)
    trainer = RecipeTrainer(
        model=initial.model,
        args=arguments,
        train_dataset=Dataset.from_dict({"input_ids": [[5, 6], [7, 8, 9]], "labels": [0, 1]}),
        data_collator=DataCollatorWithPadding(initial.tokenizer),
        batch_tokens=20,
        loss=lambda model, _, batch: 100 * model(**batch).loss,
    )
    assert trainer.train().training_loss == pytest.approx(69, abs=3)  # a hundred times log 2
    assert all(weights.any() for name, weights in initial.model.named_parameters() if "lora_B" in name)
