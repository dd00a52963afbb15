import logging

import pytest
import yaml

from nlg_recipes.checkpoint.locating import SHIPPED, shipped_names
from nlg_recipes.checkpoint.results import load_results
from nlg_recipes.errors import NlgError
from nlg_recipes.training.config import load_config

BASE = "output_dir: runs/x\ndataset: sample\nconfigs: [shallow-sample]\n"


@pytest.fixture
def load(tmp_path):
    def run(text, *overrides):
        (tmp_path / "run.yaml").write_text(text)
        return load_config(tmp_path / "run.yaml", overrides)

    return run


def test_overrides_win_and_trainer_keys_pass_through(load):
    text = BASE + "learning_rate: 1e-5\neval_strategy: no\nbeams: 2\n"
    config = load(text, "--beams", "6", "--lora-rank=0", "--configs", "a,b", "--dropout", "null", "--use_cpu")
    assert (config.beams, config.lora_rank, config.configs, config.dropout) == (6, 0, ["a", "b"], None)
    assert [config.trainer[key] for key in ("learning_rate", "eval_strategy", "use_cpu")] == [1e-5, "no", True]


def test_a_file_extends_another(load, tmp_path):
    (tmp_path / "base.yaml").write_text(BASE + "beams: 2\nlora_rank: 8\n")
    config = load("extends: base.yaml\nbeams: 3\n")
    assert (config.dataset, config.beams, config.lora_rank) == ("sample", 3, 8)
    (tmp_path / "base.yaml").write_text(BASE + "beems: 2\n")
    with pytest.raises(NlgError, match=r"base\.yaml:4: beems"):
        load("extends: base.yaml\n")


@pytest.mark.parametrize(
    ("text", "overrides", "message"),
    [
        (BASE + "lerning_rate: 1\n", [], "run.yaml:4: lerning_rate: unknown key; did you mean learning_rate?"),
        (BASE, ["--beems", "2"], "--beems: unknown key; did you mean beams?"),
        (BASE + "beams: many\n", [], "run.yaml:4: beams: 'many' is not of the type int"),
        (BASE + "learning_rate: fast\n", [], "learning_rate: 'fast' is not of the type float"),
        (BASE + "beams: 0\n", [], "run.yaml:4: beams: must be at least 1"),
        (BASE + "input_format: flat\n", [], "'flat' is not one of nested, indexed"),
        (BASE + "fp16: true\n", [], "fp16: this trainer argument cannot be set"),
        (BASE + "dataset: other\n", [], "run.yaml:4: broken YAML: dataset is repeated"),
        (BASE + "model: [\n", [], "run.yaml:4: broken YAML"),
        ("dataset: sample\n", [], "output_dir: this key is required"),
        ("extends: run.yaml\n", [], "which extends it"),
        ("", [], "expected lines of `key: value`"),
        pytest.param("x: " + "[" * 5000, [], "run.yaml: broken YAML: it is nested too deeply", id="nested"),
        pytest.param(BASE, ["--configs", "[" * 5000], "--configs: broken YAML: it is nested", id="nested-option"),
        (BASE + "lr_scheduler_kwargs: &a {b: *a}\n", [], "run.yaml:4: lr_scheduler_kwargs: the value is nested"),
        (BASE + "save_only_model: true\n", [], "cannot be set; the same command resumes"),
        (BASE + "learning_rate: -1\n", [], "learning_rate: must be at least 0"),
        (BASE + "learning_rate: nan\n", [], "learning_rate: input should be a finite number"),
        (BASE, ["--gradient_accumulation_steps", "0"], "must be at least 1"),
        (BASE, ["--beams"], "--beams: expected a value"),
        (BASE, ["beams"], "expected --key value, not 'beams'"),
    ],
)
def test_a_mistake_is_named(load, text, overrides, message):
    with pytest.raises(NlgError) as error:
        load(text, *overrides)
    assert message in str(error.value)


@pytest.mark.parametrize("text", ["Corpus #2 by me", "2024_01_05", "007", "1.10", "a: b", "[x", "null", "true", "'q'"])
def test_an_option_that_is_text_stays_as_it_was_typed(load, text):
    config = load(BASE, "--credits", text, f"--output_dir={text}")
    assert config.credits == config.output_dir == text


def test_text_in_a_file_stays_as_it_was_typed(load):
    config = load(BASE + "model_revision: 0123456\ncredits: 1.10\nrun_name: 1e5\nhub_model_id:\neval_configs: [007]\n")
    assert (config.model_revision, config.credits, config.trainer["run_name"]) == ("0123456", "1.10", "1e5")
    assert (config.hub_model_id, config.eval_configs) == (None, ["007"])


@pytest.mark.parametrize(
    "text", ["validation, test", "[validation, test]", '["validation","test"]', "validation,test,"]
)
def test_a_list_may_be_written_in_several_ways(load, text):
    assert load(BASE, "--report_splits", text).report_splits == ["validation", "test"]


def test_a_mapping_for_the_trainer_holds_numbers(load):
    expected = {"min_lr": 1e-6, "num_cycles": 2}
    from_file = load(BASE + "lr_scheduler_kwargs: {min_lr: 1e-6, num_cycles: 2}\n")
    from_option = load(BASE, "--lr_scheduler_kwargs", '{"min_lr": 1e-6, "num_cycles": 2}')
    assert from_file.trainer["lr_scheduler_kwargs"] == from_option.trainer["lr_scheduler_kwargs"] == expected


@pytest.mark.parametrize("key", ["output_dir", "dataset", "eval_dataset", "model", "planner"])
def test_a_tilde_is_the_home_folder(load, tmp_path, monkeypatch, key):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "base.yaml").write_text(BASE)
    for config in (load(f"extends: ~/base.yaml\n{key}: ~/mine\n"), load(BASE, f"--{key}=~/mine")):
        assert getattr(config, key) == str(tmp_path / "mine")


def test_a_license_gets_the_hubs_spelling(load):
    spellings = ("Apache-2.0", "Apache 2.0", "CC BY-SA 4.0")
    assert [load(BASE, "--license", name).license for name in spellings] == ["apache-2.0", "apache-2.0", "cc-by-sa-4.0"]


@pytest.mark.parametrize("name", shipped_names())
def test_the_config_of_a_shipped_checkpoint_opens_whole(load, name):
    stored = load_results(SHIPPED / name)["config"]
    assert load(yaml.safe_dump(stored)).flat().items() >= stored.items()


def test_going_on_from_a_checkpoint_takes_its_shape_and_a_gentler_rate(load, tmp_path):
    text = f"output_dir: {tmp_path / 'run'}\ndataset: sample\nmodel: planner\n"
    config = load(text, "--beams", "2")
    assert (config.task, config.configs, config.lora_rank, config.lora_alpha) == ("planner", ["entries"], 16, 32)
    assert (config.beams, config.license, config.trainer["learning_rate"]) == (2, "cc-by-nc-sa-4.0", 2e-4)
    assert config.trainer["num_train_epochs"] is None
    (tmp_path / "run").mkdir()
    (tmp_path / "run/config.yaml").write_text("learning_rate: 0.0006\nnum_train_epochs: 3\n")
    begun = load(text).trainer  # a run that has begun can be resumed
    assert (begun["learning_rate"], begun["num_train_epochs"]) == (6e-4, 3)


def test_a_stored_key_without_effect_is_left_out_with_a_warning(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("nlg_recipes"), "propagate", True)
    (tmp_path / "run.yaml").write_text(BASE + "generation_num_beams: 2\n")
    assert "generation_num_beams" not in load_config(tmp_path / "run.yaml").trainer
    assert "generation_num_beams has no effect, and is left out; use `beams`" in caplog.text
