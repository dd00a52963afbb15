"""Loading and saving a checkpoint's weights and tokenizer."""

import logging
import shutil
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import torch
import transformers
from huggingface_hub import try_to_load_from_cache
from transformers import AutoConfig, AutoModelForSeq2SeqLM, AutoTokenizer, GenerationConfig

from nlg_recipes.checkpoint.locating import is_adapter, is_commit
from nlg_recipes.checkpoint.settings import SETTINGS_FILE, AnySettings, CheckerSettings
from nlg_recipes.errors import NlgError, first_line
from nlg_recipes.files import PathLike

_DROPOUTS = (
    "dropout",
    "attention_dropout",
    "activation_dropout",
    "dropout_rate",
    "hidden_dropout_prob",
    "attention_probs_dropout_prob",
)


def load_base(
    name: str, revision: str | None, dtype: torch.dtype, dropout: float | None = None, **options: Any
) -> tuple[Any, Any]:
    """A model and its tokenizer.

    Args:
        name: A Hub id or a folder.
        revision: A branch, tag or commit of a Hub id.
        dtype: The type of the weights.
        dropout: Every dropout rate, or None for the model's own.
        **options: For `from_pretrained`; and `auto_class`, for a model that is not sequence-to-sequence.
    """
    place = {"revision": revision, "trust_remote_code": False}
    with _loading(name):
        # A pinned commit cannot change, so once it is cached the network is not asked.
        if revision and is_commit(revision) and _has_tokenizer(name, revision):
            with suppress(OSError):
                local = {"local_files_only": True}
                # transformers looks for an adapter with settings of its own.
                return _load(name, place | local, dtype, dropout, {**options, "adapter_kwargs": {**local}})
        return _load(name, place, dtype, dropout, options)


def _has_tokenizer(name: str, revision: str) -> bool:
    """Without its files, transformers would make up an empty one."""
    return isinstance(try_to_load_from_cache(name, "tokenizer.json", revision=revision), str)


def _load(
    name: str, place: dict[str, Any], dtype: torch.dtype, dropout: float | None, options: dict[str, Any]
) -> tuple[Any, Any]:
    config = AutoConfig.from_pretrained(name, **place)
    auto_class = options.pop("auto_class", AutoModelForSeq2SeqLM)
    if auto_class is AutoModelForSeq2SeqLM and not config.is_encoder_decoder:
        raise NlgError(f"{name} is a {config.model_type} model, not a sequence-to-sequence one")
    if getattr(config, "dense_act_fn", None) == "gelu_new":
        config.dense_act_fn = "gelu_pytorch_tanh"  # the same function, in one kernel instead of eight
    if dropout is not None:
        config.update({key: dropout for key in _DROPOUTS if hasattr(config, key)})
    model = auto_class.from_pretrained(name, config=config, dtype=dtype, **place, **options)
    return model, AutoTokenizer.from_pretrained(name, **place)


def cached_revision(name: str, revision: str | None) -> str | None:
    """The commit that a Hub model was just loaded from; None for a folder."""
    if Path(name).is_dir():
        return None
    path = try_to_load_from_cache(name, "config.json", revision=revision)
    return Path(path).parent.name if isinstance(path, str) else revision


def load_weights(
    folder: Path, settings: AnySettings, dtype: torch.dtype, merge: bool = True, **options: Any
) -> tuple[Any, Any]:
    """A checkpoint's model and tokenizer.

    Args:
        folder: The checkpoint.
        settings: Its settings, which name an adapter's base model.
        dtype: The type of the weights.
        merge: Whether to merge an adapter into its base model. One that is not merged can be trained further.
        **options: For `load_base`.
    """
    if isinstance(settings, CheckerSettings):
        from nlg_recipes.checkpoint.checker_model import CheckerModel

        options["auto_class"] = CheckerModel
    if not is_adapter(folder):
        return load_base(str(folder), None, dtype, use_safetensors=True, **options)
    from peft import PeftModel

    # Merging in fp32 rounds each weight once.
    base_dtype = torch.float32 if merge else dtype
    base, tokenizer = load_base(settings.base_model, settings.base_revision, base_dtype, **options)
    with _loading(str(folder)):
        if not (folder / "adapter_model.safetensors").is_file():
            raise OSError("it has no adapter_model.safetensors")
        model = PeftModel.from_pretrained(base, folder, is_trainable=not merge, torch_device="cpu")
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Input and output embeddings are no longer tied")  # Flan-T5's never were
        return (model.merge_and_unload().to(dtype) if merge else model), tokenizer


def save_weights(model: Any, tokenizer: Any, settings: AnySettings, folder: Path) -> None:
    """The weights, and then the settings that mark the folder as a checkpoint."""
    with writing_tensors(folder.parent):
        _save(model, tokenizer, settings, folder)
    settings.save(folder)
    for path in folder.glob("*.safetensors"):
        shutil.copymode(folder / SETTINGS_FILE, path)  # safetensors makes its files private, whatever the umask


@contextmanager
def writing_tensors(folder: PathLike) -> Iterator[None]:
    """A full disk is no OSError to torch, safetensors or tokenizers."""
    try:
        yield
    except Exception as error:
        advice = "if the disk is full, make room and run the command again"
        raise NlgError(f"cannot write the weights in {folder} ({first_line(error)}); {advice}") from error


def _save(model: Any, tokenizer: Any, settings: AnySettings, folder: Path) -> None:
    if hasattr(model, "peft_config"):
        # Half the size, and no loss that a score shows.
        state = {name: p.detach().bfloat16() for name, p in model.named_parameters() if p.requires_grad}
        model.save_pretrained(folder, state_dict=state, save_embedding_layers=False)
        (folder / "README.md").unlink(missing_ok=True)  # PEFT's blank card
        return
    if not isinstance(settings, CheckerSettings):
        # Without BART's own defaults, whose `no_repeat_ngram_size` forbids correct sentences.
        names = ("bos_token_id", "eos_token_id", "pad_token_id", "decoder_start_token_id")
        ids = {name: getattr(model.generation_config, name) for name in names}
        model.generation_config = GenerationConfig(
            num_beams=settings.beams, max_length=settings.max_source_length, no_repeat_ngram_size=0, **ids
        )
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)


def _is_news(record: logging.LogRecord) -> bool:
    """Flan-T5 has an output layer of its own, which transformers remarks on at every load, and then uses."""
    return "so we will NOT tie them" not in record.getMessage()


@contextmanager
def _loading(name: str) -> Iterator[None]:
    had_bars = transformers.logging.is_progress_bar_enabled()
    transformers.logging.disable_progress_bar()
    transformers.logging.get_logger("transformers.modeling_utils").addFilter(_is_news)
    try:
        yield
    except NlgError:
        raise
    except Exception as error:  # the Hub client, safetensors and transformers each raise their own
        raise NlgError(f"cannot load the model {name}: {first_line(error)}") from error
    finally:
        if had_bars:
            transformers.logging.enable_progress_bar()
