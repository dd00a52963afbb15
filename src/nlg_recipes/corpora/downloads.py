"""Checksummed downloads, kept in a cache."""

import hashlib
import os
from pathlib import Path

from nlg_recipes.errors import NlgError, first_line


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def download(url: str, checksum: str) -> Path:
    """The cached copy of a file. One that does not have this SHA-256 is never kept."""
    import pooch

    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "nlg-recipes" / "downloads"
    advice = "try again, or set NLG_DATA to a folder that holds the corpora"
    try:
        return Path(pooch.retrieve(url, f"sha256:{checksum}", url.rpartition("/")[2], cache / checksum[:16]))
    except OSError as error:
        raise NlgError(f"{url}: cannot download it ({first_line(error)}); {advice}") from None
    except ValueError:
        raise NlgError(f"{url}: the download does not have the expected SHA-256; {advice}") from None
