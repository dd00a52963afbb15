"""Converted copies of checkpoints, kept so that a later start needs neither transformers nor the base model."""

import hashlib
import json
import logging
import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from huggingface_hub import constants
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file

from nlg_recipes.checkpoint.locating import file_stamps, is_adapter, is_commit
from nlg_recipes.checkpoint.settings import AnySettings
from nlg_recipes.engines.network import Network
from nlg_recipes.errors import first_line
from nlg_recipes.files import staged
from nlg_recipes.version import __version__

logger = logging.getLogger(__name__)

LAYOUT = 4  # of a network's tensors; a copy in another is outdated
KEPT = 8  # copies, the last used
# Another process may remove a copy just as it is opened, which torch reports as a RuntimeError.
_UNREADABLE = (OSError, SafetensorError, RuntimeError)


class Converted(NamedTuple):
    network: Network
    tokenizer: dict[str, Any]  # the arguments of a BareTokenizer


class ConvertedWeights:
    """The place of one checkpoint's copy: a safetensors file, with its checksum in its name.

    Args:
        folder: The checkpoint. A change to its files outdates the copy.
        settings: The checkpoint's, for its base model.
        int8: Whether the copy is the quantized one.
    """

    def __init__(self, folder: Path, settings: AnySettings, int8: bool) -> None:
        self._cache_folder = Path(os.environ.get("NLG_CACHE") or Path(constants.HF_ASSETS_CACHE) / "nlg-recipes")
        self._name = hashlib.sha256(os.fsencode(f"{folder.resolve()} {int8}")).hexdigest()[:16]
        self._int8, self._stamp = int8, _stamp(folder, settings)

    def load(self) -> Converted | None:
        """None if there is no copy, or only a damaged or outdated one."""
        for path in self._paths() if self._stamp else ():
            # The int8 matrices get a mapping of their own, which leaves memory once they are all packed.
            with suppress(*_UNREADABLE), safe_open(path, "pt") as file, safe_open(path, "pt") as matrices:
                if path.name == self._name_with_checksum(path) and (about := file.metadata())["stamp"] == self._stamp:
                    names = file.keys()
                    tensors = {name: (matrices if name.endswith(".steps") else file).get_tensor(name) for name in names}
                    with suppress(OSError):
                        path.touch()
                    network = Network(about["family"], self._int8, json.loads(about["config"]), tensors)
                    return Converted(network, json.loads(about["tokenizer"]))
        return None

    def save(self, converted: Converted) -> None:
        """A copy only saves time, so a failure to write it is no error."""
        if not self._stamp:
            return
        network, fresh = converted.network, self._cache_folder / f"{self._name}.{os.getpid()}.new"
        about = {"config": json.dumps(network.config), "tokenizer": json.dumps(converted.tokenizer)}
        try:
            with staged(fresh) as scratch:
                save_file(network.tensors, scratch, {**about, "family": network.family, "stamp": self._stamp})
                name = self._name_with_checksum(scratch)
            fresh = fresh.replace(self._cache_folder / name)
        except (OSError, SafetensorError) as error:
            logger.warning(
                "cannot keep a converted copy in %s, so each start is slow: %s", self._cache_folder, first_line(error)
            )
            return
        with suppress(OSError):  # another process may be at the same work
            by_use = sorted(
                self._cache_folder.glob(f"{'[0-9a-f]' * 16}.*.safetensors"), key=os.path.getmtime, reverse=True
            )
            others = [path for path in by_use if not path.name.startswith(self._name)]
            for path in {*by_use} - {fresh, *others[: KEPT - 1]}:
                path.unlink()

    def _paths(self) -> list[Path]:
        return list(self._cache_folder.glob(f"{self._name}.*.safetensors"))

    def _name_with_checksum(self, path: Path) -> str:
        checksum = 0
        with path.open("rb") as file:
            while block := file.read(1 << 20):
                checksum = zlib.crc32(block, checksum)
        return f"{self._name}.{checksum:08x}.safetensors"


def _stamp(folder: Path, settings: AnySettings) -> str | None:
    """What changes when the weights do. None where that cannot be told, as of a branch on the Hub."""
    base: Any = None
    if is_adapter(folder) and Path(settings.base_model).is_dir():
        base = file_stamps(Path(settings.base_model))
    elif is_adapter(folder) and not is_commit(settings.base_revision):
        return None
    return json.dumps([LAYOUT, __version__, file_stamps(folder), base])
