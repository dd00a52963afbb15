"""Which sentences are fit for pre-training."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from nlg_recipes.corpora.texts import is_conllu
from nlg_recipes.files import read_lines
from nlg_recipes.trees.formats.reader import read_trees
from nlg_recipes.trees.tree import Tree

_WORD = re.compile(r"[^\W\d_]+")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_PLACEHOLDER = re.compile("<unk>|<formula>")
_NAME_PARTICLES = re.compile(r"(?: (?:al|d[aeiu]|de[lnr]|el|l[ae]|v[ao]n|y)){1,3}(?= [A-Z])")
_ENGLISH = """the of and to is was are were be been it its that this with for on at by from he she they we you
    his her their not or which who has had have will would can but there what how"""
# Function words of the languages that English text quotes most, less those that are English words too.
_FOREIGN = """le la les des du de et est une un dans pour que qui pas sur avec il elle nous vous je ne au aux
    ce el los las una es y por para con del se su muy al lo che di della è sono gli non um uma não os em da
    der das und ist nicht ein eine ich sie mit auf den dem zu von für sich es wir im het een van niet ik zijn
    och är att det inte jag på og er ikke jest nie się sunt ut quod"""
_ENGLISH_WORDS, _FOREIGN_WORDS = frozenset(_ENGLISH.split()), frozenset(_FOREIGN.split())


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
        elif not _WORD.search(text):
            left_out["no letters"] += 1
        elif not is_english(text):
            left_out["not English"] += 1
        elif not held_out.isdisjoint(_keys(sentence)):
            left_out["in a dev or test set"] += 1
        else:
            yield sentence


def is_english(text: str) -> bool:
    """English unless script or function words say otherwise: short sentences give little else to go by."""
    words = _WORD.findall(_NAME_PARTICLES.sub("", text))
    if not text.isascii():
        letters = "".join(words)
        if 3 * sum(not unicodedata.name(letter, "").startswith("LATIN") for letter in letters) > len(letters):
            return False
    # Capitalized words past the first are names, which say nothing of the language.
    plain = {word.lower() for word in words[:1]} | {word for word in words if word.islower()}
    return len(plain & _FOREIGN_WORDS) <= max(1, len(plain & _ENGLISH_WORDS))


def _keys(sentence: str | Tree) -> set[str]:
    # A treebank's words may spell a sentence differently from its text.
    texts = [sentence] if isinstance(sentence, str) else [sentence.text or "", " ".join(sentence.tokens)]
    return set(map(sentence_key, texts))
