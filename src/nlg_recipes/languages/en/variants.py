"""English spellings of one thing. Two spans of tokens are variants when they share a reading."""

import re
import unicodedata
from functools import lru_cache
from itertools import product
from typing import Literal

from nlg_recipes.languages.en.without_spacy import lemminflect

# The kind of difference that two spellings make, and what both stand for.
Reading = tuple[Literal["inflection", "contraction", "punctuation", "number_format"], str]

# Web text drops the apostrophe, so these are looked up without it.
_CLITICS = {
    "ll": ("will", "shall"),
    "nt": ("not",),
    "s": ("is", "has", "us", "does"),
    "re": ("are",),
    "ve": ("have",),
    "m": ("am",),
    "d": ("would", "had", "did"),
    "em": ("them",),
    # What UD leaves of can't, won't, shan't, ain't, gonna, wanna and gotta.
    "ca": ("can",),
    "wo": ("will",),
    "sha": ("shall",),
    "ai": ("am", "is", "are", "has", "have"),
    "gon": ("going",),
    "wan": ("want",),
    "na": ("to",),
    "ta": ("to",),
}
_FUSED = re.compile(r"(.+?)(n't|'(?:ll|s|re|ve|m|d))|(can)(not)|(gon|wan)(na)|(got)(ta)")

# lemminflect covers the open classes only.
_PARADIGMS = (
    "a an|this these|that those|who whom|i me my mine|you your yours|he him his|she her hers|it its"
    "|we us our ours|they them their theirs"
)
_CLOSED_LEMMAS = {form: forms.split()[0] for forms in _PARADIGMS.split("|") for form in forms.split()}

_CARDINALS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"
)
_VALUES = dict(zip(_CARDINALS.split(), [*range(20), *range(20, 100, 10)], strict=True))
_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_RANKS = {word: rank for rank, word in enumerate(_ORDINALS.split(), 1)}
_NUMERAL = re.compile(r"(-?)([0-9]{1,3}(?:(?:,| , | )[0-9]{3})+|[0-9]+|(?=\.))(?:\.([0-9]+))?")


def is_punctuation(token: str) -> bool:
    # Unicode files these signs under punctuation, but they are read out as words.
    return all(c == "`" or (unicodedata.category(c)[0] == "P" and c not in "%&#@§") for c in token)


@lru_cache(maxsize=65536)
def readings(span: tuple[str, ...]) -> tuple[Reading, ...]:
    """What a few lowercased tokens may stand for, the most telling first."""
    text = " ".join(span)
    if is_punctuation("".join(span)):
        return (("punctuation", ""),) if len(span) == 1 else ()
    found: list[Reading] = [("number_format", number) for number in _numbers(text)]
    expansions = _expansions(span)
    found += [("contraction", expansion) for expansion in expansions]
    if not any(map(str.isdigit, text)):  # without its point, 1.5 is another number
        found.append(("punctuation", "".join(c for c in "".join(span) if not is_punctuation(c))))
    if len(span) == 1:
        found += [("inflection", lemma) for word in expansions for lemma in _lemmas(word)]
    return tuple(found)


def _expansions(span: tuple[str, ...]) -> list[str]:
    words: list[str] = []
    for token in span:
        token = token.replace("’", "'")
        fused = _FUSED.fullmatch(token)
        words += filter(None, fused.groups()) if fused else [token]
    choices = [_CLITICS.get(word.replace("'", ""), (word,)) for word in words]
    return [" ".join(choice) for choice in product(*choices)]


def _lemmas(word: str) -> list[str]:
    if word in _CLOSED_LEMMAS:
        return [_CLOSED_LEMMAS[word]]
    found = list(lemminflect.getAllLemmas(word).values())
    if not found and word.isalpha() and word.endswith(("s", "ed", "ing")):
        found = list(lemminflect.getAllLemmasOOV(word, "NOUN" if word[-1] == "s" else "VERB").values())
    return [word, *(lemma for lemmas in found for lemma in lemmas)]


def _numbers(text: str) -> list[str]:
    found = []
    if numeral := _NUMERAL.fullmatch(text):
        sign, whole, fraction = numeral.groups("")
        whole = re.sub("[, ]", "", whole).lstrip("0") or "0"
        found.append(f"{sign}{whole}.{fraction.rstrip('0')}".rstrip("."))
    elif ordinal := re.fullmatch(r"([0-9]+) ?(?:st|nd|rd|th)", text):
        found.append(f"rank {ordinal[1]}")
    elif text in _RANKS:
        found.append(f"rank {_RANKS[text]}")
    elif (value := _spelled_value(text.replace("-", " ").split())) is not None:
        found.append(str(value))
    # Times, dates and telephone numbers: the same groups of digits with other separators.
    if re.fullmatch(r"[0-9]+(?:\W+[0-9]+)+", text):
        found.append(re.sub(r"\W+", " ", text))
    return found


def _spelled_value(words: list[str]) -> int | None:
    """The value of "seven", "forty two" or "three thousand"."""
    scale = _SCALES.get(words[-1], 1)
    counted = words[:-1] if scale > 1 else words
    if not all(word in _VALUES for word in counted):
        return None
    values = [_VALUES[word] for word in counted] or [1]
    well_formed = len(values) == 1 or (len(values) == 2 and values[0] >= 20 and 0 < values[1] < 10)
    return sum(values) * scale if well_formed else None
