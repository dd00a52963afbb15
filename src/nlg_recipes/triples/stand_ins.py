"""Stand-ins for the words that a tokenizer would damage, so that names come out as they went in.

The model reads `Sao Paulo` and writes it, and `São` is put back. A word with no plain spelling, and a
value too long to copy, goes through as an invented name.
"""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import count, product

from nlg_recipes.triples.language import TripleLanguage
from nlg_recipes.triples.patterns import any_of
from nlg_recipes.triples.triple import ADDRESS, Triple

Writable = Callable[[str], bool]

MARKERS = frozenset("*|+")  # the separators of a source; see passage.py
_LONGEST_VALUE = 120
_MOST_INVENTED = 2  # in one value
_CORE = re.compile(r"""["'(]*(.+?)["'),.;:]*""")
_PLAIN = str.maketrans(
    {"ł": "l", "Ł": "L", "ø": "o", "Ø": "O", "ı": "i", "đ": "d", "Đ": "D", "ð": "d", "þ": "th", "Þ": "Th"}
    | {"æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe", "ə": "a", "ħ": "h", "ʻ": "'", "ʼ": "'", "−": "-"}
)
_OPENINGS, _ENDINGS = ("Zor", "Vel", "Kam", "Dur", "Nim", "Tov", "Rus", "Pel"), ("an", "ik", "ot", "um", "ex")


class StandIns:
    def __init__(
        self, triples: Sequence[Triple], writable: Writable, language: TripleLanguage, uncopied: Collection[str] = ()
    ) -> None:
        """`triples` have the words of the source. `uncopied` are values that a first try left out: they get a name."""
        values = sorted({value for triple in triples for value in triple})
        self._writable, self._language, self._all = writable, language, " ".join(values).casefold()
        self._names = (name for name in _invented_names() if name.casefold() not in self._all)
        self._taken = {word.casefold() for value in values for word in _cores(value)}
        self._stand_ins: dict[str, str] = {}
        for value in values:
            damaged = [word for word in _cores(value) if word in MARKERS or not writable(word)]
            invented = [word for word in damaged if not self._folded(word)]
            if (
                value in uncopied
                or len(value) > _LONGEST_VALUE
                or ADDRESS.fullmatch(value)
                or len(invented) > _MOST_INVENTED
            ):
                self._stand_ins[value] = next(self._names)
            else:
                for word in damaged:
                    if word not in self._stand_ins:
                        self._stand_ins[word] = self._folded(word) or next(self._names)
                        self._taken.add(self._stand_ins[word].casefold())
        self._originals = {stand_in.casefold(): original for original, stand_in in self._stand_ins.items()}

    def hide(self, text: str) -> str:
        if not self._stand_ins:
            return text
        return self._stand_ins.get(text) or re.sub(any_of(self._stand_ins), lambda m: self._stand_ins[m[0]], text)

    def restore(self, text: str) -> str:
        if not self._stand_ins:
            return text
        pattern = re.compile(any_of(self._stand_ins.values()), re.IGNORECASE)
        return pattern.sub(lambda match: self._originals.get(match[0].casefold(), match[0]), text)

    def _folded(self, word: str) -> str | None:
        """The word in plain letters, if that cannot be taken for another."""
        plain = fold(word)
        # A name must not be folded into a word that the model writes of its own accord.
        if sum(map(str.isalpha, plain)) < 3 or self._language.is_common(plain.casefold()) or not self._writable(plain):
            return None
        return None if plain.casefold() in self._taken or re.search(any_of([plain.casefold()]), self._all) else plain


def fold(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.translate(_PLAIN))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _cores(value: str) -> list[str]:
    """The words, without the punctuation around them."""
    return [match[1] for word in value.split() if (match := _CORE.fullmatch(word))]


def _invented_names() -> Iterator[str]:
    for length in count(1):
        for *endings, opening in product(*[_ENDINGS] * length, _OPENINGS):
            yield opening + "".join(endings)
