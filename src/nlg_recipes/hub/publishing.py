"""Sending a checkpoint, a built dataset or the playground to the Hub, in one commit."""

import json
import logging
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, Literal

from nlg_recipes.checkpoint.locating import SHIPPED, shipped_names
from nlg_recipes.checkpoint.results import RESULTS_FILE, load_results
from nlg_recipes.checkpoint.settings import SETTINGS_FILE, load_settings, read_versioned
from nlg_recipes.corpora import folder as dataset_folder
from nlg_recipes.corpora.downloads import sha256
from nlg_recipes.errors import NlgError
from nlg_recipes.files import PathLike
from nlg_recipes.hub.cards import CARD_FILE, model_card
from nlg_recipes.hub.space import PACKAGE, package_files, space_files

logger = logging.getLogger(__name__)

Kind = Literal["model", "dataset", "space"]

# Only these leave the machine, and only these are removed from a repository that had them before.
_OURS = {
    "model": (
        *(SETTINGS_FILE, RESULTS_FILE, CARD_FILE, "adapter_config.json", "adapter_model.safetensors"),
        *("config.json", "generation_config.json", "model*.safetensors", "model.safetensors.index.json"),
        *("tokenizer*.json", "special_tokens_map.json", "added_tokens.json", "vocab.json", "merges.txt", "*.model"),
    ),
    "dataset": (
        dataset_folder.MANIFEST,
        CARD_FILE,
        "*/*-[0-9][0-9][0-9][0-9][0-9].parquet",
        "*/*-[0-9][0-9][0-9][0-9][0-9][0-9].parquet",
    ),
}
_LOG_IN = "run `hf auth login`, or set HF_TOKEN to a token that may write"


@dataclass(frozen=True)
class Upload:
    kind: Kind
    folder: Path
    files: list[str]
    generated: dict[str, bytes] = field(default_factory=dict)  # further files, which are not in the folder

    @classmethod
    def of(cls, source: PathLike) -> "Upload":
        """What would be sent of a shipped checkpoint or a folder, once it is found whole."""
        folder = SHIPPED / source if source in shipped_names() else Path(source).expanduser()
        if (folder / dataset_folder.MANIFEST).is_file():
            return cls("dataset", folder, _dataset_files(folder))
        if (folder / SETTINGS_FILE).is_file():
            return cls("model", folder, _checkpoint_files(folder))
        raise NlgError(f"{source} is no shipped checkpoint, no finished run and no dataset of `nlg build`")

    @classmethod
    def of_playground(cls) -> "Upload":
        """What would be sent to a Space that runs `nlg demo`."""
        return cls("space", PACKAGE.parent, package_files(), space_files())

    def sizes(self) -> dict[str, int]:
        """The bytes of each file."""
        stored = {name: (self.folder / name).stat().st_size for name in self.files}
        return {name: len(content) for name, content in self.generated.items()} | stored

    def send(self, repo_id: str, private: bool = False, revision: str | None = None) -> str:
        """Commit the files, and return the repository's address. It changes only when the last request succeeds.

        Args:
            repo_id: `owner/name`, or a name of the token's owner. It is made if it is new.
            private: Whether the repository must be private.
            revision: A branch to commit to in place of the main one. It is made if it is new.
        """
        from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi

        check_destination(repo_id)
        api = HfApi()
        try:
            sdk = "gradio" if self.kind == "space" else None
            url = api.create_repo(repo_id, private=private or None, repo_type=self.kind, space_sdk=sdk, exist_ok=True)
            info: Any = api.repo_info(url.repo_id, repo_type=self.kind)
            if private and not info.private:
                raise NlgError(f"{url.repo_id} exists and is public; make it private on the Hub, or use another name")
            if revision:
                api.create_branch(url.repo_id, branch=revision, repo_type=self.kind, exist_ok=True)
                info = api.repo_info(url.repo_id, revision=revision, repo_type=self.kind)
            # An older shard, or an adapter beside new full weights, would be loaded with the new files.
            held = [file.rfilename for file in info.siblings or ()]
            stale = [name for name in held if name not in self.files and _is_ours(name, self.kind)]
            operations: list[CommitOperationAdd | CommitOperationDelete] = [
                *(CommitOperationAdd(name, self.folder / name) for name in self.files),
                *(CommitOperationAdd(name, content) for name, content in self.generated.items()),
                *map(CommitOperationDelete, stale),
            ]
            message = "Publish with nlg-recipes"
            api.create_commit(url.repo_id, operations, commit_message=message, repo_type=self.kind, revision=revision)
        except NlgError:
            raise
        except Exception as error:  # the client's errors share no base class
            if getattr(getattr(error, "response", None), "status_code", None) in (401, 403):
                cause = f"the Hub refused the token for {repo_id}; {_LOG_IN}"
            elif str(error).startswith("Invalid metadata"):
                cause = f"the Hub refused the card ({_one_line(error)}); correct its license or other metadata"
            else:
                cause = f"the upload to {repo_id} failed ({_one_line(error)}); run the command again"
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


def check_license(name: str) -> None:
    """Ask the Hub whether a card may have this licence. Only the Hub has the list."""
    from huggingface_hub import ModelCard, ModelCardData

    try:
        ModelCard(f"---\n{ModelCardData(license=name).to_yaml()}\n---\n").validate()
    except ValueError as error:
        raise NlgError(f"the Hub refuses the license {name}: {_one_line(error)}") from None
    except Exception as error:  # a Hub that cannot be reached now may be back when training ends
        logger.warning("The Hub could not check the card's license: %s", _one_line(error))


def _one_line(error: Exception) -> str:
    """The Hub's reason is in the later lines of a message."""
    return " ".join(str(error).split()) or type(error).__name__


def _is_ours(name: str, kind: Kind) -> bool:
    if kind == "space":
        return name.startswith(f"{PACKAGE.name}/")
    return any(fnmatchcase(name, pattern) and name.count("/") == pattern.count("/") for pattern in _OURS[kind])


def _checkpoint_files(folder: Path) -> list[str]:
    from safetensors import SafetensorError, safe_open

    settings = load_settings(folder)
    names = sorted(path.name for path in folder.iterdir() if path.is_file() and _is_ours(path.name, "model"))
    weights = [name for name in names if name.endswith(".safetensors")]
    if not weights:
        raise NlgError(f"{folder} has no weights in safetensors files")
    needed = (
        {"adapter_config.json"} if "adapter_model.safetensors" in names else {"config.json", "tokenizer_config.json"}
    )
    for name in names:
        try:
            if name in weights:
                safe_open(folder / name, "numpy")
            elif name.endswith(".json"):
                content = json.loads((folder / name).read_bytes())
                needed.update(content["weight_map"].values() if name.endswith(".index.json") else ())
        except (SafetensorError, ValueError, KeyError, RecursionError) as error:
            raise NlgError(f"{folder / name} is damaged: {error}") from None
    if missing := sorted(needed - set(names)):
        raise NlgError(f"{folder} lacks {missing[0]}")
    if RESULTS_FILE in names:
        try:
            generated = model_card(load_results(folder))
        except (KeyError, TypeError) as error:
            raise NlgError(f"{folder / RESULTS_FILE} is damaged: {error!r}") from None
        _check_card(folder, generated)
    if "adapter_config.json" in names and settings.base_revision is None:
        logger.warning("The base model of %s is a folder here, which others lack; `nlg export` merges it in", folder)
    return names


def _check_card(folder: Path, generated: str = "") -> None:
    """A card may have been edited, but not lost or cut short."""
    if not (folder / CARD_FILE).is_file():
        raise NlgError(f"{folder} lacks {CARD_FILE}")
    text = (folder / CARD_FILE).read_text(encoding="utf-8-sig", errors="ignore").strip()
    is_cut = text != generated.strip() and generated.startswith(text)
    if not text or is_cut or (text.startswith("---") and "\n---" not in text):
        raise NlgError(f"{folder / CARD_FILE} is damaged: it is cut short")


def _dataset_files(folder: Path) -> list[str]:
    manifest = read_versioned(folder / dataset_folder.MANIFEST, dataset_folder.FORMAT_VERSION)
    try:
        checksums = {name: checksum for split in manifest["splits"] for name, checksum in split["files"].items()}
    except (KeyError, TypeError, AttributeError) as error:
        raise NlgError(f"{folder / dataset_folder.MANIFEST} is damaged: {error!r}") from None
    for name, checksum in checksums.items():
        if not _is_ours(name, "dataset") or name.startswith(".") or sha256(folder / name) != checksum:
            raise NlgError(f"{folder / name} is not the file that was built; build the dataset again")
    _check_card(folder)
    return sorted([CARD_FILE, dataset_folder.MANIFEST, *checksums])
