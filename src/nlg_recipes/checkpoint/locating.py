"""Finding a checkpoint by its name, its folder or its Hub id."""

import os
import re
from pathlib import Path

from nlg_recipes.checkpoint.settings import SETTINGS_FILE
from nlg_recipes.errors import NlgError, first_line
from nlg_recipes.files import PathLike

SHIPPED = Path(__file__).parent.parent / "checkpoints"
_MODEL_FILES = (".safetensors", ".bin", ".json", ".txt", ".model")
_RECORDS = ("results.json", "trainer_state.json")


def is_adapter(folder: Path) -> bool:
    return (folder / "adapter_config.json").is_file()


def is_commit(revision: str | None) -> bool:
    return bool(revision and re.fullmatch("[0-9a-f]{40}", revision))


def file_stamps(folder: Path) -> list[tuple[str, int, int, int]]:
    """The name, the size and the times of each file that decides a model's output."""
    paths = (path for path in folder.iterdir() if path.suffix in _MODEL_FILES and path.name not in _RECORDS)
    return [(path.name, (stat := path.stat()).st_size, stat.st_mtime_ns, stat.st_ctime_ns) for path in sorted(paths)]


def shipped_names() -> list[str]:
    return sorted(path.parent.name for path in SHIPPED.glob(f"*/{SETTINGS_FILE}"))


def locate(model: PathLike, weights: bool = True, revision: str | None = None) -> Path:
    """The folder of a checkpoint. One from the Hub is in the cache, and is named for its commit.

    Args:
        model: A shipped name, a path or a Hub id. A shipped name wins: `./shallow` is the folder.
        weights: Whether to download more than the settings.
        revision: A branch, tag or commit of a Hub id.
    """
    if model in shipped_names():
        return SHIPPED / model
    if (folder := Path(os.path.expanduser(model))).is_dir():  # noqa: PTH111
        return folder
    names = ", ".join(shipped_names())
    unknown = f"{str(model)!r} is no shipped checkpoint ({names}), no folder and no model on the Hub"
    if not isinstance(model, str) or model.count("/") != 1 or Path(model).parent.exists():
        raise NlgError(unknown)
    from huggingface_hub import hf_hub_download, snapshot_download

    try:
        # The small file first, so that a model of another kind is refused before its weights are fetched.
        folder = Path(hf_hub_download(model, SETTINGS_FILE, revision=revision)).parent
        if weights:
            wanted = ["*.json", "*.safetensors", "*.txt", "*.model"]
            snapshot_download(model, revision=folder.name, allow_patterns=wanted, ignore_patterns="*/*")
    except Exception as error:  # the client's errors share no base class
        raise NlgError(f"{unknown} with a {SETTINGS_FILE} ({first_line(error)})") from None
    return folder


def find_checkpoint(model: str, revision: str | None = None) -> Path | None:
    """As `locate`, but None for a model that is not one of ours."""
    try:
        folder = locate(model, weights=False, revision=revision)
    except NlgError:
        return None
    return locate(model, revision=folder.name) if (folder / SETTINGS_FILE).is_file() else None
