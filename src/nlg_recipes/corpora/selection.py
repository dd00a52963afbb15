"""Which sentences are fit for pre-training."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from nlg_recipes.corpora.texts import is_conllu
from nlg_recipes.files import read_lines
from nlg_recipes.languages.en.identification import is_english
from nlg_recipes.trees.formats.reader import read_trees
from nlg_recipes.trees.tree import Tree

_LETTER = re.compile(r"[^\W\d_]")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_PLACEHOLDER = re.compile("<unk>|<formula>")


def sentence_key(text: str) -> str:
    """What is left of a sentence without case, accents, spaces and punctuation."""
    return _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKD", text.casefold()))


def held_out_keys(paths: Iterable[Path]) -> set[str]:
    """The keys of the sentences in UD files, or in files with a sentence a line."""
    keys: set[str] = set()
    for path in paths:
        sentences: Iterable[str | Tree] = read_trees(path) if is_conllu(path) else read_lines(path)
        keys.update(key for sentence in sentences for key in _keys(sentence))
    return keys


def select(
    sentences: Iterable[str | Tree], max_chars: int, held_out: set[str], left_out: Counter[str]
) -> Iterator[str | Tree]:
    """The sentences to keep. The others are counted, each under the first reason that applies."""
    for sentence in sentences:
        text = sentence if isinstance(sentence, str) else sentence.text or ""
        if len(text) > max_chars:
            left_out[f"over {max_chars} characters"] += 1
        elif _PLACEHOLDER.search(text):
            left_out["has <unk> or <formula>"] += 1
        elif not _LETTER.search(text):
            left_out["no letters"] += 1
        elif not is_english(text):
            left_out["not English"] += 1
        elif not held_out.isdisjoint(_keys(sentence)):
            left_out["in a dev or test set"] += 1
        else:
            yield sentence


def _keys(sentence: str | Tree) -> set[str]:
    # A treebank's words may spell a sentence differently from its text.
    texts = [sentence] if isinstance(sentence, str) else [sentence.text or "", " ".join(sentence.tokens)]
    return set(map(sentence_key, texts))
