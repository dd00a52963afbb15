"""A run's settings: YAML, with overrides from the command line."""

import difflib
import json
import logging
import reprlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveInt,
    TypeAdapter,
    ValidationError,
)

from nlg_recipes.checkpoint.locating import SHIPPED, is_adapter, shipped_names
from nlg_recipes.checkpoint.results import RESULTS_FILE, load_results
from nlg_recipes.checkpoint.settings import SETTINGS_FILE, TREE_TASK, Task
from nlg_recipes.errors import InputError, NlgError
from nlg_recipes.files import PathLike, read_lines
from nlg_recipes.training.config_files import Location, parse_options, parse_yaml, read_extended, read_yaml
from nlg_recipes.training.trainer_keys import DEFAULTS, IGNORED, REFUSED, trainer_types
from nlg_recipes.trees.linearizer import InputFormat

logger = logging.getLogger(__name__)

CONFIG_FILE = "config.yaml"  # the resolved config, in a run's folder
_INHERITED: tuple[str, ...] = ("task", "input_format", "max_source_length", "beams", "license")
_GENTLE_RATE = 2e-4
_RULES = ConfigDict(frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)
_NULLS = ("null", "Null", "NULL", "~", "")


def _split_names(value: Any) -> Any:
    if isinstance(value, str):
        names = (name.strip(" \t'\"") for name in value.strip().removeprefix("[").removesuffix("]").split(","))
        return list(dict.fromkeys(filter(None, names)))
    return value


_Names = Annotated[list[str], BeforeValidator(_split_names)]
# The Hub spells `Apache 2.0` as `apache-2.0`, and takes no other spelling.
_License = Annotated[str, Field(min_length=1), AfterValidator(lambda name: "-".join(name.lower().split()))]


class Config(BaseModel):
    """docs/training.md explains each key."""

    model_config = _RULES

    output_dir: Location
    dataset: Location
    configs: _Names
    task: Task = TREE_TASK
    max_train_samples: PositiveInt | None = None
    skip_train_samples: NonNegativeInt = 0
    shuffle_train_samples: bool = False
    eval_dataset: Location | None = None
    eval_configs: _Names | None = None
    max_dev_samples: PositiveInt | None = 200
    report_splits: _Names = ["validation"]
    max_report_samples: PositiveInt | None = None

    model: Location = "facebook/bart-base"
    model_revision: str | None = None
    fresh_draft: bool = False
    lora_rank: NonNegativeInt = 32
    lora_alpha: Annotated[float, Field(ge=1)] = 64
    dropout: Annotated[float, Field(ge=0, le=1)] | None = 0.0

    input_format: InputFormat = "nested"
    max_source_length: PositiveInt = 400
    constrained: bool = True
    beams: PositiveInt = 4
    texts_per_entry: PositiveInt = 1
    planner: Location = "planner"

    batch_tokens: NonNegativeInt = 1100
    sampled_softmax: NonNegativeInt = 4096
    precision: Literal["auto", "bf16", "fp32", "int8"] = "auto"
    threads: PositiveInt | None = None

    license: _License = "other"
    credits: str = ""
    push_to_hub: bool = False
    hub_model_id: str | None = None
    hub_private_repo: bool = False
    hub_revision: str | None = None
    trainer: dict[str, Any] = {}  # for Seq2SeqTrainingArguments

    @property
    def repo_id(self) -> str:
        return self.hub_model_id or Path(self.output_dir).resolve().name

    @property
    def eval_data(self) -> tuple[str, list[str]]:
        """The dataset and the configs that dev and test come from."""
        return self.eval_dataset or self.dataset, self.eval_configs or self.configs

    def flat(self) -> dict[str, Any]:
        """The settings as a YAML file has them."""
        return {key: value for key, value in self if key != "trainer"} | self.trainer


_OUR_TYPES = {key: field.rebuild_annotation() for key, field in Config.model_fields.items() if key != "trainer"}


class _BadKey(NlgError):
    def __init__(self, key: str, cause: str) -> None:
        super().__init__(f"{key}: {cause}")
        self.key = key


def load_config(path: PathLike, overrides: Sequence[str] = ()) -> Config:
    """Read a config.

    Args:
        path: A YAML file. Its key `extends` may name another, whose keys it overrides.
        overrides: Arguments such as `--key value` and `--key=value`, which override the files.
    """
    values, files = read_extended(Path(path).expanduser())
    options = parse_options(overrides)
    try:
        return make_config(values | {key: _option_value(key, text) for key, text in options.items()})
    except _BadKey as error:
        if error.key in options:
            raise NlgError(f"--{error}") from None
        places = (
            (file, number)
            for file in files
            for number, line in enumerate(read_lines(file), 1)
            if line.startswith(f"{error.key}:")
        )
        file, number = next(places, (files[0], None))
        raise InputError(str(file), number, str(error)) from None


def make_config(values: dict[str, Any]) -> Config:
    """Check a config.

    Args:
        values: Our keys and the trainer's together, each with a value of its type or with the text of one.
    """
    for key in sorted(IGNORED.keys() & values.keys()):
        logger.warning("%s has no effect, and is left out; %s", key, IGNORED[key])
    checked = {key: _checked(key, value) for key, value in values.items() if key not in IGNORED}
    checked = _inherited(checked.get("model", ""), checked.get("output_dir", "")) | checked
    if checked.get("task", TREE_TASK) != TREE_TASK:
        checked = {"configs": ["entries"], "model": "google-t5/t5-base"} | checked
    for key in ("output_dir", "dataset", "configs"):
        if not checked.get(key):
            raise _BadKey(key, "this key is required")
    trainer = DEFAULTS | {key: checked.pop(key) for key in list(checked) if key not in _OUR_TYPES}
    return Config.model_construct(**checked, trainer=trainer)


def _inherited(model: str, output_dir: str) -> dict[str, Any]:
    """The defaults for going on from a shipped checkpoint or a finished run: its shape, and gentler training."""
    folder = SHIPPED / model if model in shipped_names() else Path(model)
    if not model or not (folder / RESULTS_FILE).is_file() or not (folder / SETTINGS_FILE).is_file():
        return {}
    earlier = load_results(folder)["config"]
    keys = _INHERITED + (("lora_rank", "lora_alpha") if is_adapter(folder) else ())
    defaults = {key: earlier[key] for key in keys if key in earlier} | {"learning_rate": _GENTLE_RATE}
    if folder.resolve().parent == SHIPPED.resolve():  # a run of the user's may be a pre-training, with much to learn
        defaults["num_train_epochs"] = None
    # A run that has begun keeps the defaults that it began with.
    begun = read_yaml(path) if (path := Path(output_dir) / CONFIG_FILE).is_file() else {}
    return {key: _checked(key, begun.get(key, value)) for key, value in defaults.items()}


def _adapter(key: str) -> TypeAdapter[Any]:
    types = trainer_types() | _OUR_TYPES
    if key in REFUSED:
        raise _BadKey(key, f"this trainer argument cannot be set; {REFUSED[key]}")
    if key not in types:
        near = difflib.get_close_matches(str(key), types, 1)
        raise _BadKey(key, "unknown key" + (f"; did you mean {near[0]}?" if near else ""))
    return TypeAdapter(types[key], config=_RULES)


def _takes(key: str, value: Any) -> bool:
    with suppress(ValidationError):
        _adapter(key).validate_python(value, strict=True)
        return True
    return False


def _option_value(key: str, text: str | bool) -> Any:
    """An option is text, unless its key can be null, a list or a mapping, and it is written as one."""
    if text in _NULLS and _takes(key, None):
        return None
    if isinstance(text, str) and text.startswith(("[", "{")) and (_takes(key, []) or _takes(key, {})):
        return parse_yaml(text, f"--{key}")
    return text


def _checked(key: str, value: Any) -> Any:
    if isinstance(value, bool) and not _takes(key, value):  # pydantic would read it as the number 1
        raise _BadKey(key, "expected a value")
    try:
        is_mixed = isinstance(value, dict) or (key not in _OUR_TYPES and _takes(key, False))
        value = _adapter(key).validate_python(_with_numbers(value) if is_mixed else value)
    except RecursionError:
        raise _BadKey(key, "the value is nested too deeply") from None
    except ValidationError as error:
        raise _BadKey(key, _cause(reprlib.repr(value), error.errors()[0])) from None
    return int(value) if isinstance(value, float) and value >= 1 and value.is_integer() else value


def _with_numbers(value: Any) -> Any:
    """Numbers and truth values where no type asks for them, as in `lr_scheduler_kwargs`."""
    if isinstance(value, dict):
        return {key: _with_numbers(item) for key, item in value.items()}
    with suppress(ValueError, TypeError):
        return json.loads(value.lower() if value in ("True", "False") else value)
    return value


def _cause(shown: str, error: Any) -> str:
    kind, _, fault = error["type"].partition("_")
    if kind == "literal":
        return f"{shown} is not one of " + error["ctx"]["expected"].replace(" or ", ", ").replace("'", "")
    if kind == "greater":
        return f"must be at least {error['ctx'].get('ge', 1):g}"
    return f"{shown} is not of the type {kind}" if fault in ("parsing", "type") else error["msg"].lower()
