"""Sending a checkpoint or a built dataset to the Hub, in one commit."""

import logging
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Literal

from nlg_recipes.checkpoint.locating import SHIPPED, shipped_names
from nlg_recipes.checkpoint.settings import SETTINGS_FILE, load_settings, read_versioned
from nlg_recipes.corpora import folder as dataset_folder
from nlg_recipes.corpora.downloads import sha256
from nlg_recipes.errors import NlgError, first_line
from nlg_recipes.files import PathLike

logger = logging.getLogger(__name__)

Kind = Literal["model", "dataset"]

# Only these leave the machine, and only these are removed from a repository that had them before.
_OURS = {
    "model": (
        *(SETTINGS_FILE, "results.json", "README.md", "adapter_config.json", "adapter_model.safetensors"),
        *("config.json", "generation_config.json", "model*.safetensors", "model.safetensors.index.json"),
        *("tokenizer*.json", "special_tokens_map.json", "added_tokens.json", "vocab.json", "merges.txt", "*.model"),
    ),
    "dataset": (dataset_folder.MANIFEST, "README.md", "*/*-[0-9][0-9][0-9][0-9][0-9].parquet"),
}
_LOG_IN = "run `hf auth login`, or set HF_TOKEN to a token that may write"


@dataclass(frozen=True)
class Upload:
    kind: Kind
    folder: Path
    files: list[str]

    @classmethod
    def of(cls, source: PathLike) -> "Upload":
        """What would be sent of a shipped checkpoint or a folder, once it is found whole."""
        folder = SHIPPED / source if source in shipped_names() else Path(source)
        if (folder / dataset_folder.MANIFEST).is_file():
            return cls("dataset", folder, _dataset_files(folder))
        if (folder / SETTINGS_FILE).is_file():
            return cls("model", folder, _checkpoint_files(folder))
        raise NlgError(f"{source} is no shipped checkpoint, no finished run and no dataset of `nlg build`")

    def send(self, repo_id: str, private: bool = False) -> str:
        """Returns the repository's address. It changes only when the last request succeeds."""
        from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi

        check_destination(repo_id)
        api = HfApi()
        try:
            url = api.create_repo(repo_id, private=private or None, repo_type=self.kind, exist_ok=True)
            info = api.model_info(url.repo_id) if self.kind == "model" else api.dataset_info(url.repo_id)
            if private and not info.private:
                raise NlgError(f"{url.repo_id} exists and is public; make it private on the Hub, or use another name")
            # An older shard, or an adapter beside new full weights, would be loaded with the new files.
            held = [file.rfilename for file in info.siblings or ()]
            stale = [name for name in held if name not in self.files and _is_ours(name, self.kind)]
            operations: list[CommitOperationAdd | CommitOperationDelete] = [
                *(CommitOperationAdd(name, self.folder / name) for name in self.files),
                *map(CommitOperationDelete, stale),
            ]
            api.create_commit(url.repo_id, operations, commit_message="Publish with nlg-recipes", repo_type=self.kind)
        except NlgError:
            raise
        except Exception as error:  # the client's errors share no base class
            if getattr(getattr(error, "response", None), "status_code", None) in (401, 403):
                cause = f"the Hub refused the token for {repo_id}; {_LOG_IN}"
            else:
                cause = f"the upload to {repo_id} failed ({first_line(error)}); run the command again"
            raise NlgError(f"{cause}. {self.folder} is unchanged") from error
        return str(url)


def check_destination(repo_id: str, needs_token: bool = True) -> None:
    from huggingface_hub import get_token
    from huggingface_hub.errors import HFValidationError
    from huggingface_hub.utils import validate_repo_id

    try:
        validate_repo_id(repo_id)
    except HFValidationError:
        raise NlgError(f"{repo_id!r} is no name for a repository; write owner/name") from None
    if needs_token and not get_token():
        raise NlgError(f"there is no token for the Hub; {_LOG_IN}")


def _is_ours(name: str, kind: Kind) -> bool:
    return any(fnmatchcase(name, own) and name.count("/") == own.count("/") for own in _OURS[kind])


def _checkpoint_files(folder: Path) -> list[str]:
    from safetensors import SafetensorError, safe_open

    settings = load_settings(folder)
    names = sorted(path.name for path in folder.iterdir() if path.is_file() and _is_ours(path.name, "model"))
    weights = [name for name in names if name.endswith(".safetensors")]
    if not weights:
        raise NlgError(f"{folder} has no weights in safetensors files")
    for name in weights:
        try:
            safe_open(folder / name, "numpy")
        except SafetensorError as error:
            raise NlgError(f"{folder / name} is damaged: {error}") from None
    if "adapter_config.json" in names and settings.base_revision is None:
        logger.warning("The base model of %s is a folder here, which others lack; `nlg export` merges it in", folder)
    return names


def _dataset_files(folder: Path) -> list[str]:
    manifest = read_versioned(folder / dataset_folder.MANIFEST, dataset_folder.FORMAT_VERSION)
    try:
        checksums = {name: checksum for split in manifest["splits"] for name, checksum in split["files"].items()}
    except (KeyError, TypeError, AttributeError) as error:
        raise NlgError(f"{folder / dataset_folder.MANIFEST} is damaged: {error!r}") from None
    for name, checksum in checksums.items():
        if not _is_ours(name, "dataset") or name.startswith(".") or sha256(folder / name) != checksum:
            raise NlgError(f"{folder / name} is not the file that was built; build the dataset again")
    return sorted(["README.md", dataset_folder.MANIFEST, *checksums])
