"""Reading sentences from plain lines, JSON lines, an SR submission or a UD file, told apart by content."""

import json
import re
import unicodedata
from collections.abc import Sequence
from typing import Literal, NamedTuple

from nlg_recipes.errors import InputError
from nlg_recipes.files import PathLike, read_lines, source_name
from nlg_recipes.metrics.skipping import or_skipped
from nlg_recipes.trees.formats.blocks import blocks
from nlg_recipes.trees.formats.reader import parse_block

_FIELD = re.compile(r"\s*#\s*(sent_id|text)\s*=\s*(.*)")
_JSON_OBJECT = re.compile(r'\s*\[?\s*\{\s*"[^"]*":')
_NODE_ID = re.compile(r"[0-9]+([-.][0-9]+)?")


class Sentence(NamedTuple):
    text: str
    id: str | None = None
    line: int | None = None


SKIPPED = Sentence("(a bad tree)")  # holds its place until the files are paired


class SentenceFile(NamedTuple):
    source: str
    layout: Literal["lines", "json", "submission", "ud"]
    sentences: list[Sentence]  # plain lines keep their blank ones, which may be empty outputs


def read_sentences(path: PathLike, skip_invalid: bool = False) -> SentenceFile:
    source, lines = source_name(path), list(read_lines(path))
    if not lines:
        raise InputError(source, None, "the file is empty")
    if outputs := json_outputs(lines, source, ("tokens", "text")):
        return SentenceFile(source, "json", outputs)
    content = [line for line in map(str.strip, lines) if line and line[0] != "#"]
    # Most, not all: a damaged treebank must get the tree reader's error, and not be scored as text.
    if 2 * sum(map(_is_node, content)) > len(content):
        return SentenceFile(source, "ud", _treebank(lines, source, skip_invalid))
    if any(map(_FIELD.match, lines)):
        return SentenceFile(source, "submission", _submission(lines, source))
    return SentenceFile(source, "lines", [Sentence(line.strip(), None, n) for n, line in enumerate(lines, 1)])


def json_outputs(lines: Sequence[str], source: str, keys: Sequence[str]) -> list[Sentence]:
    """The outputs in the JSON lines that our commands write with --json; none if the lines are not JSON.

    Args:
        lines: the lines of a file.
        source: the file's name, for messages.
        keys: where an output may stand, as a text or as a list of tokens. The first that a line has is taken.
    """
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    if not any(_JSON_OBJECT.match(line) for _, line in filled[:1]):
        return []
    outputs = []
    for number, line in filled:
        try:
            record = json.loads(line)
            value = next(record[key] for key in keys if key in record)
            text = value if isinstance(value, str) else " ".join(value or ())
        except (ValueError, RecursionError, TypeError, StopIteration):
            raise InputError(source, number, f'expected one JSON object a line, with its "{keys[0]}"') from None
        identifier = None if record.get("id") is None else str(record["id"])
        outputs.append(Sentence(unicodedata.normalize("NFC", " ".join(text.split())), identifier, number))
    return outputs


def _is_node(line: str) -> bool:
    """Whether this is a row of CoNLL-U, with its tabs or with spaces in their place."""
    fields = line.split()
    if len(fields) < 6 or not _NODE_ID.fullmatch(fields[0]):
        return False
    if line.count("\t") >= 5:
        return True
    feats, head = fields[-5:-3]
    return len(fields) >= 10 and (feats == "_" or "=" in feats[1:]) and (head == "_" or head.isdecimal())


def _treebank(lines: list[str], source: str, skip_invalid: bool) -> list[Sentence]:
    trees = [or_skipped(parse_block(block, source), skip_invalid) for block in blocks(lines)]
    for number, tree in enumerate(trees, 1):
        if tree and tree.kind != "ud":
            track = "T1" if tree.kind == "shallow" else "T2"
            cause = f"tree {number} is a {tree.kind} ({track}) input, which holds no sentence"
            raise InputError(source, None, f"{cause}; score realized text against the UD file")
    return [Sentence(" ".join(tree.tokens), tree.id) if tree else SKIPPED for tree in trees]


def _submission(lines: list[str], source: str) -> list[Sentence]:
    fields = []
    for number, line in enumerate(lines, 1):
        if match := _FIELD.match(line):
            fields.append((match[1], match[2].strip(), number))
        elif line.strip() and not line.lstrip().startswith("#"):
            raise InputError(source, number, "a submission has only '# sent_id = N' and '# text = ...' lines")
    if all(name == "text" for name, _, _ in fields):
        return [Sentence(text, None, number) for _, text, number in fields]

    sentences: dict[str, Sentence] = {}
    remaining = iter(fields)
    for name, sent_id, number in remaining:
        if name != "sent_id" or not sent_id:
            raise InputError(source, number, "expected '# sent_id = N'")
        following, text, _ = next(remaining, (None, "", None))
        if following != "text":
            raise InputError(source, number, f"sent_id {sent_id} has no '# text = ...' line")
        if sent_id in sentences:
            first = sentences[sent_id].line
            raise InputError(source, number, f"sent_id {sent_id} is repeated; the first is on line {first}")
        sentences[sent_id] = Sentence(text, sent_id, number)
    if all(map(str.isdecimal, sentences)):
        return [sentences[sent_id] for sent_id in sorted(sentences, key=lambda digits: (len(digits), digits))]
    return list(sentences.values())
