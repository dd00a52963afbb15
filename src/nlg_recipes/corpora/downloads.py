"""Checksummed downloads, kept in a cache."""

import hashlib
import http.client
import logging
import os
import shutil
import urllib.request
from pathlib import Path

from nlg_recipes.errors import NlgError
from nlg_recipes.files import staged

log = logging.getLogger(__name__)


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def download(url: str, checksum: str) -> Path:
    """The cached copy of a file. One that does not have this SHA-256 is never kept."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "nlg-recipes" / "downloads"
    path = cache / checksum[:16] / url.rpartition("/")[2]
    if path.is_file() and sha256(path) == checksum:
        return path
    log.info("Downloading %s", url)
    advice = "try again, or set NLG_DATA to a folder that holds the corpora"
    with staged(path) as scratch, scratch.open("wb") as file:
        try:
            with urllib.request.urlopen(url, timeout=60) as response:
                shutil.copyfileobj(response, file)
        except (OSError, http.client.HTTPException) as error:
            cause = getattr(error, "reason", error)
            raise NlgError(f"{url}: cannot download it ({cause}); {advice}") from None
        file.close()
        if sha256(scratch) != checksum:
            raise NlgError(f"{url}: the download does not have the expected SHA-256; {advice}")
    return path
