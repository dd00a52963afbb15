"""lemminflect, imported without spaCy. Import it from here.

Where spaCy is installed, lemminflect imports it to register extensions that we do not use. spaCy imports torch, and
that costs seconds in commands that need no neural model. Its dictionaries are also parsed a word at a time, as needed.
"""

import gzip
import sys
from collections.abc import Callable
from functools import cached_property

Forms = dict[str, tuple[str, ...]]


class _WithoutSpacy:
    def find_spec(self, name: str, *_: object) -> None:
        if name == "spacy":
            raise ModuleNotFoundError(name)


sys.meta_path.insert(0, _finder := _WithoutSpacy())
try:
    import lemminflect
finally:
    sys.meta_path.remove(_finder)

__all__ = ["lemminflect"]


class _Dictionary:
    """One of lemminflect's files. Parsing all of it would take longer than a short run's other work."""

    def __init__(self, path: str, parse: Callable[[str], Forms], exceptions: dict[str, Forms]) -> None:
        self._path, self._parse, self._exceptions = path, parse, exceptions

    def get(self, word: str, default: Forms) -> Forms:
        lines = self._lines.get(word, "").splitlines()
        forms = {tag: spellings for line in lines for tag, spellings in self._parse(line).items()}
        return self._exceptions.get(word) or forms or default

    @cached_property
    def _lines(self) -> dict[str, str]:
        by_word: dict[str, str] = {}
        with gzip.open(self._path, "rt", encoding="utf-8") as file:
            for line in file.read().splitlines():
                word = line.partition(",")[0]
                by_word[word] = f"{by_word[word]}\n{line}" if word in by_word else line
        return by_word


def _lemmas(line: str) -> Forms:
    _, category, lemmas = lemminflect.codecs.LemmaLUCodec.LemmaLUCodec.fromString(line)
    return {lemminflect.core.LexicalUtils.categoryToUPos(category): lemmas}


# Its entries hold only tuples of strings, and copying those too is most of the time of a look-up.
lemminflect.core.Inflections.deepcopy = lemminflect.core.Lemmatizer.deepcopy = dict
_codec = lemminflect.codecs.InflectionLUCodec.InflectionLUCodec
lemminflect.Lemmatizer().lemma_dict = _Dictionary(lemminflect.config.lemma_lu_fn, _lemmas, {})
lemminflect.Inflections().infl_dict = _Dictionary(
    lemminflect.config.inflection_lu_fn, lambda line: _codec.fromString(line)[2], _codec.updateForAuxMod({})
)
