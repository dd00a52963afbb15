"""A run's output folder, which belongs to one config and can be resumed."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import yaml
from filelock import FileLock, Timeout

from nlg_recipes.errors import NlgError
from nlg_recipes.files import write_text
from nlg_recipes.training.config import CONFIG_FILE, Config, make_config
from nlg_recipes.training.config_files import read_yaml
from nlg_recipes.training.trainer_keys import IGNORED

CARD_KEYS = ("license", "credits")
_LOCK_FILE = ".lock"
# These change neither the weights nor the scores.
_INCIDENTAL = frozenset(
    {"output_dir", "threads", "logging_steps", "save_steps", "disable_tqdm", "report_to", *CARD_KEYS}
    | {"push_to_hub", "hub_model_id", "hub_private_repo", "hub_revision"}
)


@contextmanager
def claimed(config: Config) -> Iterator[None]:
    """Hold the folder for this run, unless it has anything else in it or another process is at work there."""
    folder = Path(config.output_dir)
    if (folder / CONFIG_FILE).is_file():
        # Version 0.1 stored keys that had no effect, and lacked `fresh_draft`.
        stored = {key: value for key, value in read_yaml(folder / CONFIG_FILE).items() if key not in IGNORED}
        old, new = make_config({"fresh_draft": config.fresh_draft} | stored).flat(), config.flat()
        if differing := sorted(key for key in {*old, *new} - _INCIDENTAL if old.get(key) != new.get(key)):
            raise NlgError(f"{folder} holds a run with another {', '.join(differing)}; give a new --output_dir")
    elif folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise NlgError(f"{folder} is not empty and holds no run; give a new --output_dir")
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / _LOCK_FILE, blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise NlgError(f"another run is writing to {folder}") from None
    try:
        yield
    finally:
        lock.release()


def save_config(config: Config) -> None:
    write_text(Path(config.output_dir) / CONFIG_FILE, yaml.safe_dump(config.flat(), sort_keys=False))


def last_checkpoint(folder: Path, processes: int, clean: bool) -> str | None:
    """The newest whole checkpoint. With `clean`, newer ones that a kill left half written are removed."""
    for checkpoint in sorted(folder.glob("checkpoint-*"), key=lambda path: -int(path.name.split("-")[1])):
        try:
            json.loads((checkpoint / "trainer_state.json").read_bytes())  # the trainer writes it last
        except (OSError, ValueError):
            if clean:
                shutil.rmtree(checkpoint)
            continue
        # The number of processes sets the steps in an epoch, so with another the step count would mean something else.
        if (writers := len(list(checkpoint.glob("rng_state*.pth")))) not in (0, processes):
            raise NlgError(
                f"{folder} was begun with --num_processes {writers}, not {processes}; "
                f"resume it with {writers}, or give a new --output_dir"
            )
        return str(checkpoint)
    return None
