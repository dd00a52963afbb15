"""Reading text however it was saved, and writing it so that a crash leaves no half file."""

import errno
import glob
import gzip
import io
import json
import os
import platform
import re
import shutil
import sys
import unicodedata
import uuid
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from nlg_recipes.errors import InputError

PathLike = str | os.PathLike[str]

MAX_LINE_LENGTH = 1_000_000
_UNDECODABLE = re.compile("[\x00\udc80-\udcff]")
_GZIP_SIGNATURE = b"\x1f\x8b"
# What `staged` writes under: the target's name, the machine, the process and a random part.
_SCRATCH_NAME = re.compile(r"\..+\.[0-9a-f]+-(?P<pid>\d+)-[0-9a-f]{8}\.(tmp|old)", re.DOTALL)
_SYSTEM_FILE_NAME = re.compile(r"\.DS_Store|\._.+|Thumbs\.db|desktop\.ini|\.nfs[0-9a-f]+")


def source_name(path: PathLike) -> str:
    """How messages name a file."""
    return "<stdin>" if path == "-" else str(path)


def read_lines(path: PathLike, longest_first: Callable[[str], int] | None = None) -> Iterator[str]:
    """Stream the lines of a file, or of standard input for `-`, in NFC and without trailing blanks.

    The text may be gzipped, in any Unicode encoding, and have any line ending.

    Args:
        path: The file.
        longest_first: Given the start of a first line that passes the limit, the length that it may have.
    """
    name, number = source_name(path), 0
    try:
        with ExitStack() as stack:
            raw: Any = sys.stdin.buffer if path == "-" else stack.enter_context(Path(path).open("rb"))
            if not hasattr(raw, "peek"):
                raw = io.BufferedReader(raw)
            if raw.peek(2).startswith(_GZIP_SIGNATURE):
                raw = stack.enter_context(gzip.GzipFile(fileobj=raw))
            # The standard library keeps its reader of byte-order marks in `json`; it serves any Unicode text.
            text = io.TextIOWrapper(raw, json.detect_encoding(raw.peek(4)[:4]), errors="surrogateescape")
            # Detached, the wrapper cannot close standard input when it is collected.
            stack.callback(lambda: text.closed or text.detach())
            while line := text.readline(MAX_LINE_LENGTH + 1):
                number += 1
                if len(line) > MAX_LINE_LENGTH and line[-1] != "\n":
                    limit = longest_first(line) if longest_first and number == 1 else MAX_LINE_LENGTH
                    line += text.readline(limit + 1 - len(line))
                    if len(line) > limit and line[-1] != "\n":
                        raise InputError(name, number, f"the line is over {limit:,} characters long")
                if line.isascii() and "\0" not in line:  # most lines, which need none of the slower steps
                    yield line.rstrip(" \t\r\n")
                    continue
                if _UNDECODABLE.search(line):
                    raise InputError(name, number, "not UTF-8 or UTF-16 text; save the file as UTF-8")
                yield clean_line(line)
    except UnicodeError:
        raise InputError(name, number + 1, "broken UTF-16 text; save the file as UTF-8") from None
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise InputError(name, None, "the gzip file is damaged or cut short") from None
    except OSError as error:
        raise InputError(name, None, (error.strerror or str(error)).lower()) from None


def clean_line(line: str) -> str:
    # Files joined with `cat` have a byte-order mark in the middle too.
    return unicodedata.normalize("NFC", line.lstrip("\ufeff").rstrip(" \t\r\n"))


@contextmanager
def staged(path: PathLike) -> Iterator[Path]:
    """Give a scratch name to write a file or a folder under, and rename it to `path` on success."""
    target = Path(path).resolve()
    if target.exists() and not (target.is_file() or target.is_dir()):
        raise InputError(str(path), None, "not a regular file, so it cannot be replaced")
    check_writable(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    prefix = f".{target.name}.{zlib.crc32(platform.node().encode()):x}-"
    _clear_scraps(target, prefix)
    scratch = target.with_name(f"{prefix}{os.getpid()}-{uuid.uuid4().hex[:8]}.tmp")
    try:
        yield scratch
        if scratch.is_dir() and target.is_dir():
            # A folder cannot be renamed over another, so the old one steps aside first.
            old = target.rename(scratch.with_suffix(".old"))
            scratch.rename(target)
            shutil.rmtree(old, ignore_errors=True)  # the new folder is in place, so the work has succeeded
        else:
            scratch.replace(target)
    finally:
        _remove(scratch)


def check_writable(path: PathLike) -> None:
    """Raise PermissionError, with the name of the folder at fault, unless `path` can be made or replaced."""
    target = Path(path).resolve()
    home = next(folder for folder in target.parents if folder.exists()) if target.parents else target
    for folder in (home, *(Path(inner) for inner, _, _ in os.walk(target))):
        if folder.is_dir() and not os.access(folder, os.W_OK | os.X_OK):
            raise PermissionError(errno.EACCES, "no permission to write in this folder", str(folder))


def is_litter(path: Path) -> bool:
    """Whether nobody will miss this file: a scratch name of `staged`, or what a file manager leaves."""
    return bool(_SCRATCH_NAME.fullmatch(path.name) or _SYSTEM_FILE_NAME.fullmatch(path.name))


def _clear_scraps(target: Path, prefix: str) -> None:
    """Remove what killed processes of this machine left behind, and put back a folder that stepped aside."""
    for scrap in list(target.parent.glob(f"{glob.escape(prefix)}*")):
        import psutil

        if (match := _SCRATCH_NAME.fullmatch(scrap.name)) and not psutil.pid_exists(int(match["pid"])):
            with suppress(OSError):  # another process may be at the same work
                if scrap.suffix == ".old" and not target.exists():
                    scrap.rename(target)
                else:
                    _remove(scrap)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)


def write_text(path: PathLike, text: str) -> None:
    """Write UTF-8, so that the file is either whole or as it was."""
    with staged(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="\n")
