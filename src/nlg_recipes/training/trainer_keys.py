"""Which of transformers' training arguments a config may set."""

from dataclasses import fields
from functools import cache
from typing import Any

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveInt, conint

DEFAULTS = {
    "learning_rate": 6e-4,
    "num_train_epochs": 3,
    "warmup_steps": 0.05,
    "save_steps": 200,
    "logging_steps": 50,
    "seed": 42,
}

_REFUSED = {
    "give the token in HF_TOKEN, since a run's settings are published": "hub_token",
    "use `precision`": "bf16 fp16",
    "the task's metric chooses the best checkpoint": "greater_is_better load_best_model_at_end metric_for_best_model",
    "the same command resumes a run": "resume_from_checkpoint save_only_model",
    "`batch_tokens` makes the batches": "train_sampling_strategy",
    "the task makes the examples and the loss": "remove_unused_columns label_smoothing_factor predict_with_generate",
}
_IGNORED = {
    "use `precision`": "bf16_full_eval fp16_full_eval",
    "`batch_tokens` makes the batches": "length_column_name",
    "the task makes the examples and the loss": "label_names average_tokens_across_devices use_cache",
    "a run pushes once, when it is finished": "hub_strategy hub_always_push",
    "use `beams` and `max_source_length`": "generation_config generation_max_length generation_num_beams",
    "use `eval_strategy` and `report_splits`": "do_train do_eval do_predict",
    "the task's pipeline does the scoring": (
        "per_device_eval_batch_size prediction_loss_only eval_accumulation_steps eval_do_concat_batches "
        "eval_use_gather_object include_for_metrics batch_eval_metrics"
    ),
    "the launcher places the processes": "local_rank parallelism_config",
}
# These would contradict a key of ours.
REFUSED = {key: reason for reason, keys in _REFUSED.items() for key in keys.split()}
# These could have no effect on this trainer. Stored configs may hold them, so they get a warning and no error.
IGNORED = {key: reason for reason, keys in _IGNORED.items() for key in keys.split()}

# transformers takes any number for these, and fails only when training has begun.
_SEED = conint(ge=0, lt=2**32)
_BOUNDED: dict[str, Any] = {
    **dict.fromkeys(("learning_rate", "weight_decay", "adam_epsilon"), NonNegativeFloat),
    "num_train_epochs": NonNegativeFloat | None,
    **dict.fromkeys(("gradient_accumulation_steps", "per_device_train_batch_size"), PositiveInt),
    "dataloader_num_workers": NonNegativeInt,
    "seed": _SEED,
    "data_seed": _SEED | None,
}


@cache
def trainer_types() -> dict[str, Any]:
    """The type of each argument of `Seq2SeqTrainingArguments` that is not refused."""
    from transformers import Seq2SeqTrainingArguments

    allowed = (field for field in fields(Seq2SeqTrainingArguments) if field.init and field.name not in REFUSED)
    return {field.name: field.type for field in allowed} | _BOUNDED
