"""The sources of synthetic data: WikiText on the Hub, local text, and text that is already parsed."""

import logging
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import chain
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from nlg_recipes.corpora.sentences import read_sentences
from nlg_recipes.errors import InputError, NlgError
from nlg_recipes.files import MAX_LINE_LENGTH, clean_line, read_lines
from nlg_recipes.languages.en.segmentation import detokenize, is_heading, split_sentences
from nlg_recipes.trees.tree import Tree

log = logging.getLogger(__name__)

WIKITEXT = "Salesforce/wikitext"
WIKITEXT_REVISION = "b08601e04326c79dfdd32d625aee71d232d685c3"
WIKITEXT_FILES = [f"wikitext-103-raw-v1/train-0000{number}-of-00002.parquet" for number in (0, 1)]

_SOURCE_NAME = re.compile(r"(?!readme|licen[cs]e).*\.(txt|raw|tokens|conllu|parquet)(\.gz)?", re.IGNORECASE)
_CONLLU_NAME = re.compile(r".*\.conllu(\.gz)?", re.IGNORECASE)
_CONLLU_LINE = re.compile(r"\s*1(-\d+)?(\t[^\t]*){9}|\s*1( +\S+){5} +\d+ +[a-z:]+ +\S+ +\S+")
_UNFINISHED = re.compile(r"[\w,;]")
_MAX_OPEN_FILES = 64


def download_wikitext() -> list[Path]:
    """The training files of WikiText-103, by way of the Hub's cache."""
    from huggingface_hub import hf_hub_download

    try:
        return [
            Path(hf_hub_download(WIKITEXT, name, repo_type="dataset", revision=WIKITEXT_REVISION))
            for name in WIKITEXT_FILES
        ]
    except Exception as error:  # the Hub's client and its HTTP library have no common base for their errors
        cause = str(error).strip().partition("\n")[0]
        raise NlgError(f"cannot download {WIKITEXT} ({cause}); give local text with --source") from None


def source_files(source: Path) -> list[Path]:
    """A file itself, or the text, Parquet and CoNLL-U files anywhere under a folder."""
    if source.is_file():
        return [source]
    if not source.is_dir():
        raise InputError(str(source), None, "no such file or folder")
    visible = (p for p in source.rglob("*") if all(part[0] != "." for part in p.relative_to(source).parts))
    paths = sorted(path for path in visible if path.is_file())
    if not (usable := [path for path in paths if _SOURCE_NAME.fullmatch(path.name)]):
        raise InputError(str(source), None, "no .txt, .raw, .tokens, .parquet or .conllu file in it")
    if others := sorted(set(paths) - set(usable)):
        log.warning("Not reading %d of the files in %s, such as %s", len(others), source, others[0].name)
    return usable


def is_conllu(path: Path) -> bool:
    if _is_parquet(path):
        return False
    if _CONLLU_NAME.fullmatch(path.name):
        return True
    with closing(line for line in read_lines(path) if line and line[0] != "#") as lines:
        return _CONLLU_LINE.fullmatch(next(lines, "")) is not None


def read_source(path: Path, skip_invalid: bool, left_out: Counter[str]) -> Iterator[str | Tree]:
    """The sentences of a file: trees where it has them, else text for the parser."""
    if is_conllu(path):
        for tree in filter(None, read_sentences(path, skip_invalid, left_out, automatic=True)):
            tokenized = tree.text == " ".join(tree.tokens)
            yield replace(tree, text=detokenize(tree.tokens)) if tokenized else tree
        return
    for paragraph in _parquet_lines(path) if _is_parquet(path) else _unwrapped(read_lines(path)):
        if is_heading(paragraph):
            left_out["heading"] += 1
        else:
            yield from split_sentences(paragraph)


def round_robin(streams: Sequence[Iterator[str | Tree]]) -> Iterator[str | Tree]:
    """One sentence from each stream in turn, so that any prefix mixes them."""
    # Neighbours, which tend to share a genre, share a turn when there are too many files to hold open.
    share = -(-len(streams) // _MAX_OPEN_FILES)
    turns = deque(chain(*streams[start : start + share]) for start in range(0, len(streams), share))
    while turns:
        stream = turns.popleft()
        if (sentence := next(stream, None)) is not None:
            yield sentence
            turns.append(stream)


def _is_parquet(path: Path) -> bool:
    return path.suffix.lower() == ".parquet"


def _parquet_lines(path: Path) -> Iterator[str]:
    try:
        with pq.ParquetFile(path, buffer_size=1 << 20, pre_buffer=False) as file:
            if "text" not in file.schema_arrow.names:
                raise InputError(str(path), None, "it has no column named text")
            for batch in file.iter_batches(1000, columns=["text"]):
                for text in batch["text"].cast(pa.large_string()).to_pylist():
                    yield from map(clean_line, (text or "").splitlines())
    except pa.ArrowException:
        raise InputError(str(path), None, "not a Parquet file of texts, or a damaged one") from None


def _unwrapped(lines: Iterable[str]) -> Iterator[str]:
    """Paragraphs. Each line is one, unless it breaks off and the next goes on in lower case."""
    paragraph = ""
    for line in lines:
        broken_off = 40 <= len(paragraph) < MAX_LINE_LENGTH and _UNFINISHED.match(paragraph[-1])
        if broken_off and line[:1].islower() and not is_heading(paragraph):
            paragraph += " " + line
        else:
            yield paragraph
            paragraph = line
    yield paragraph
