"""A run's settings: YAML, with overrides from the command line."""

import difflib
import types
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import yaml

from nlg_recipes.checkpoint.settings import TREE_TASK, Task
from nlg_recipes.errors import InputError, NlgError
from nlg_recipes.files import PathLike, read_lines
from nlg_recipes.trees.linearizer import InputFormat

# Trainer arguments that follow from our own keys, or that this training path cannot honour.
# A token would be recorded with the run's settings, and published with them.
_RESERVED = frozenset(
    {"bf16", "fp16", "greater_is_better", "label_smoothing_factor", "load_best_model_at_end"}
    | {"metric_for_best_model", "predict_with_generate", "hub_token", "remove_unused_columns"}
    | {"resume_from_checkpoint", "save_only_model", "train_sampling_strategy"}
)
_MAY_BE_ZERO = frozenset({"skip_train_samples", "lora_rank", "dropout", "batch_tokens", "sampled_softmax"})
_TRAINER_DEFAULTS = {
    "learning_rate": 6e-4,
    "num_train_epochs": 3,
    "warmup_steps": 0.05,
    "save_steps": 200,
    "logging_steps": 50,
    "seed": 42,
}


@dataclass(frozen=True)
class Config:
    """docs/training.md explains each key."""

    output_dir: str
    dataset: str
    configs: list[str]
    task: Task = TREE_TASK
    max_train_samples: int | None = None
    skip_train_samples: int = 0
    shuffle_train_samples: bool = False
    eval_dataset: str | None = None
    eval_configs: list[str] | None = None
    max_dev_samples: int | None = 200
    report_splits: list[str] = field(default_factory=lambda: ["validation"])
    max_report_samples: int | None = None

    model: str = "facebook/bart-base"
    model_revision: str | None = None
    lora_rank: int = 32
    lora_alpha: float = 64
    dropout: float | None = 0.0

    input_format: InputFormat = "nested"
    max_source_length: int = 400
    constrained: bool = True
    beams: int = 4
    texts_per_entry: int = 1
    planner: str = "planner"

    batch_tokens: int = 1100
    sampled_softmax: int = 4096
    precision: Literal["auto", "bf16", "fp32", "int8"] = "auto"
    threads: int | None = None

    license: str = "other"
    credits: str = ""
    push_to_hub: bool = False
    hub_model_id: str | None = None
    hub_private_repo: bool = False
    trainer: dict[str, Any] = field(default_factory=dict)  # for Seq2SeqTrainingArguments

    @property
    def repo_id(self) -> str:
        return self.hub_model_id or Path(self.output_dir).resolve().name

    def flat(self) -> dict[str, Any]:
        """The settings as a YAML file has them."""
        own = asdict(self)
        trainer = own.pop("trainer")
        return {**own, **trainer}


class _Loader(yaml.SafeLoader):
    """YAML without its surprises: `1e-5` is a number, `no` is a word, and no key may stand twice."""

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"{key.value} is repeated", problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        tag = super().resolve(kind, value, implicit)
        if kind is not yaml.ScalarNode or not implicit[0]:
            return tag
        mantissa, _, exponent = value.lower().partition("e")
        if mantissa.replace(".", "", 1).isdecimal() and exponent.lstrip("+-").isdecimal():
            return "tag:yaml.org,2002:float"
        is_word = tag.endswith("timestamp") or value.lower() in ("yes", "no", "on", "off")
        return "tag:yaml.org,2002:str" if is_word else tag


def load_config(path: PathLike, overrides: Sequence[str] = ()) -> Config:
    """The settings in a file and in those that it extends, changed by `--key value` or `--key=value`."""
    files = [Path(path)]
    values = read_yaml(path)
    while "extends" in values:
        parent = files[-1].parent / str(values.pop("extends"))
        if parent.resolve() in map(Path.resolve, files):
            raise InputError(str(files[-1]), None, f"it extends {parent}, which extends it")
        files.append(parent)
        values = {**read_yaml(parent), **values}
    changed = _parse_overrides(overrides)
    try:
        return make_config({**values, **changed})
    except _BadKey as error:
        if error.key in changed:
            raise NlgError(f"--{error}") from None
        places = (
            (file, n)
            for file in files
            for n, line in enumerate(read_lines(file), 1)
            if line.startswith(f"{error.key}:")
        )
        file, number = next(places, (files[0], None))
        raise InputError(str(file), number, str(error)) from None


def read_yaml(path: PathLike) -> dict[str, Any]:
    try:
        values = yaml.load("\n".join(read_lines(path)), _Loader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or "unreadable"
        raise InputError(str(path), mark.line + 1 if mark else None, f"broken YAML: {cause}") from None
    if not isinstance(values, dict):
        raise InputError(str(path), None, "expected lines of `key: value`")
    return values


class _BadKey(NlgError):
    def __init__(self, key: str, cause: str) -> None:
        super().__init__(f"{key}: {cause}")
        self.key = key


def make_config(values: dict[str, Any]) -> Config:
    from transformers import Seq2SeqTrainingArguments

    own = {name: hint for name, hint in get_type_hints(Config).items() if name != "trainer"}
    theirs = {f.name: f.type for f in fields(Seq2SeqTrainingArguments) if f.init and f.name not in _RESERVED}
    settings: dict[str, Any] = {"trainer": dict(_TRAINER_DEFAULTS)}
    for key, value in values.items():
        if key in own:
            settings[key] = _checked(key, value, own[key])
        elif key in theirs:
            plain = theirs[key] in (int, float, bool, float | None, int | None)
            settings["trainer"][key] = _checked(key, value, theirs[key]) if plain else value
        elif key == "hub_token":
            raise _BadKey(key, "a run's settings are published, so give the token in HF_TOKEN")
        elif key in _RESERVED:
            raise _BadKey(key, "this trainer argument cannot be set; docs/training.md has the keys")
        else:
            near = difflib.get_close_matches(str(key), [*own, *theirs], 1)
            raise _BadKey(key, "unknown key" + (f"; did you mean {near[0]}?" if near else ""))
    if settings.get("task", TREE_TASK) != TREE_TASK:
        settings = {"configs": ["entries"], "model": "google-t5/t5-base", **settings}
    for key in ("output_dir", "dataset", "configs"):
        if not settings.get(key):
            raise _BadKey(key, "this key is required")
    for key in own:
        least = 0 if key in _MAY_BE_ZERO else 1
        if type(settings.get(key)) in (int, float) and settings[key] < least:
            raise _BadKey(key, f"must be at least {least}")
    return Config(**settings)


def _checked(key: str, value: Any, hint: Any) -> Any:
    for option in get_args(hint) if get_origin(hint) in (Union, types.UnionType) else (hint,):
        if get_origin(option) is Literal:
            if value in get_args(option):
                return value
            raise _BadKey(key, f"{value!r} is not one of {', '.join(get_args(option))}")
        if get_origin(option) is list:
            items = value.split(",") if isinstance(value, str) else value
            if isinstance(items, list) and all(isinstance(item, str) for item in items):
                return items
        elif type(value) is option or (option is float and type(value) is int):
            return value
        elif option is str and type(value) is int:  # a folder named 1
            return str(value)
    raise _BadKey(key, f"{value!r} is not of the type {hint.__name__ if type(hint) is type else hint}")


def _parse_overrides(arguments: Sequence[str]) -> dict[str, Any]:
    values, rest = {}, list(arguments)
    while rest:
        argument = rest.pop(0)
        if not argument.startswith("--"):
            raise NlgError(f"expected --key value, not {argument!r}")
        key, equals, text = argument[2:].partition("=")
        if not equals:
            text = rest.pop(0) if rest and not rest[0].startswith("--") else "true"
        try:
            values[key.replace("-", "_")] = yaml.load(text, _Loader)
        except yaml.YAMLError:
            values[key.replace("-", "_")] = text
    return values
