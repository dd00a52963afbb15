import pytest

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
        (BASE, ["beams"], "expected --key value, not 'beams'"),
    ],
)
def test_a_mistake_is_named(load, text, overrides, message):
    with pytest.raises(NlgError) as error:
        load(text, *overrides)
    assert message in str(error.value)
