import gzip
import os

import pytest

from nlg_recipes.errors import InputError
from nlg_recipes.files import MAX_LINE_LENGTH, read_lines, staged, write_text

TEXT = "café au lait\n\nnaïve\n"


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("utf-16-le"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace("\n", " \t\n").encode(),
        TEXT.rstrip().encode(),
        TEXT.replace("é", "e\u0301").encode(),
        gzip.compress(TEXT.encode("utf-16"), mtime=0),
    ],
)
def test_however_text_was_saved_it_reads_the_same(tmp_path, content):
    (tmp_path / "file").write_bytes(content)
    assert list(read_lines(tmp_path / "file")) == ["café au lait", "", "naïve"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("fine\ncafé\n".encode("cp1252"), r"file:2: not UTF-8"),
        (gzip.compress(TEXT.encode() * 50, mtime=0)[:-12], "gzip file is damaged"),
        (b"x" * (MAX_LINE_LENGTH + 1), "file:1: the line is over"),
    ],
    ids=["cp1252", "cut", "long"],
)
def test_an_unreadable_file_is_named(tmp_path, content, message):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(InputError, match=message):
        list(read_lines(tmp_path / "file"))


@pytest.mark.parametrize("ending", ["", "\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_line_of_exactly_the_limit_is_read(tmp_path, ending, encoding):
    (tmp_path / "file").write_bytes(("é" * MAX_LINE_LENGTH + ending).encode(encoding))
    assert list(map(len, read_lines(tmp_path / "file"))) == [MAX_LINE_LENGTH]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match="absent: no such file"):
        list(read_lines(tmp_path / "absent"))


def test_a_failed_write_leaves_the_old_file_and_no_scrap(tmp_path):
    write_text(tmp_path / "file", "old")
    with pytest.raises(RuntimeError), staged(tmp_path / "file") as scratch:
        scratch.write_text("half")
        raise RuntimeError
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"file": "old"}


def test_a_special_file_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="not a regular file"):
        write_text(tmp_path / "pipe", "text")
    assert (tmp_path / "pipe").is_fifo()
