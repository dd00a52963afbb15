"""Finding a triple's values in a text, in the ways that English writes names, numbers and dates."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from rapidfuzz.distance import Prefix

from nlg_recipes.languages.en.values import month_name
from nlg_recipes.triples.triple import Triple

_TOKEN = re.compile(r"\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|[^\W\d_]+")
_INITIALS = re.compile(r"\b[A-Z](?:(?:\. ?| )[A-Z]\b)+|\b[a-z](?:\.[a-z]\b)+")
_YEARS = re.compile(r"\b(\d\d)(\d\d)[-–/](\d\d)\b(?![-–/]\d)")
_BARE_POINT = re.compile(r"(?<!\S)(?=\.\d)")
_STATES = re.compile(r"\b(?:united states(?: of america)?|usa)\b")
_DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?:T[\d:.]+Z?)?")
_BRACKET = re.compile(r"\([^()]*\)")
_SIGNED_NUMBER = re.compile(r"([-−])?[$£€]?(\d[\d,]*(?:\.\d+)?)(?:\W.*)?")
_WRITTEN_NUMBER = re.compile(r"((?:(?<![\w)%])|(?<=UTC)|(?<=GMT))[-−–]|minus |negative )?[$£€]?(\d[\d,]*(?:\.\d+)?)")
_SAYS_MINUS = re.compile(
    r"\b(?:below|BCE?|fell|fall|down|declin\w+|decreas\w+|drop\w*|loss|lost|deficit|behind)\b", re.I
)
_MARKED = re.compile(r"[<>=≤≥±~]+ ?\S+|\w{1,4}[+#-]+|\d+(?:\.\d{3})+,\d+")
_MINOR = frozenset({"a", "an", "the", "of", "and", "or", "in", "on", "at", "for", "to", "by", "de", "s"})
# Words that tell an encyclopedia's articles apart, and that a sentence does without.
_CLASSIFIERS = frozenset(
    {
        "language",
        "people",
        "music",
        "cuisine",
        "republic",
        "fc",
        "ac",
        "afc",
        "cf",
        "inc",
        "ltd",
        "th",
        "st",
        "nd",
        "rd",
    }
)
_COUNTS = "zero one two three four five six seven eight nine ten eleven twelve"
_RANKS = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_NUMBERS = {word: str(number) for words in (_COUNTS, _RANKS) for number, word in enumerate(words.split())}
_SCALES = {"thousand": 3, "million": 6, "billion": 9, "trillion": 12}
_ENDINGS = frozenset(
    {"", "a", "e", "o", "y", "s", "d", "n", "i", "es", "ed", "er", "ers", "ies", "ing", "ns", "an", "ans", "ian"}
    | {"ians", "ese", "ish", "ic", "al", "ist", "ists", "ion", "ey", "ly", "r", "rs"}
)
# Names and adjectives that do not begin as their country does.
_ALIASES = {
    "us": "america american americans",
    "american": "us",
    "americans": "us",
    "united kingdom": "uk britain british",
    "netherlands": "dutch holland",
    "france": "french",
    "spain": "spanish",
    "denmark": "danish",
    "wales": "welsh",
    "ireland": "irish",
    "greece": "greek",
    "switzerland": "swiss",
    "poland": "polish",
    "finland": "finnish",
    "england": "english",
    "scotland": "scottish",
    "philippines": "filipino",
    "soviet union": "ussr soviet",
}


@lru_cache(maxsize=4096)  # every rule reads each candidate
def words(text: str) -> Sequence[str]:
    """Words without case or accents, and numbers in one spelling."""
    text = _INITIALS.sub(lambda match: re.sub("[. ]", "", match[0]), _BARE_POINT.sub("0", text))
    letters = unicodedata.normalize("NFKD", _YEARS.sub(r"\1\2 \1\3", text).casefold())
    letters = "".join(letter for letter in letters if not unicodedata.combining(letter))
    found: list[str] = []
    for token in _TOKEN.findall(_STATES.sub("us", letters)):
        token = _NUMBERS.get(token, token)
        if token in _SCALES and found and found[-1][0].isdecimal():
            found[-1] = _number(Decimal(found[-1]).scaleb(_SCALES[token]))
        else:
            found.append(_number(Decimal(token.replace(",", ""))) if token[0].isdecimal() else token)
    return found


def _number(value: Decimal) -> str:
    digits = f"{value:f}"
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


def find_value(value: str, text: Sequence[str]) -> tuple[float, int]:
    """The share of a plain value that the words of a text hold, and the place of its best mention."""
    best = (0.0, 0)
    for wanted in readings(value):
        places = [[place for place, word in enumerate(text) if same_word(part, word)] for part in wanted]
        # A name can lose a word and still be told, but a number cannot.
        if all(found or not part[0].isdecimal() for part, found in zip(wanted, places, strict=True)):
            best = max(best, (sum(map(bool, places)) / len(wanted), -_densest(places)))
    return best[0], -best[1]


def is_mentioned(value: str, text: Sequence[str]) -> bool:
    return not readings(value) or find_value(value, text)[0] >= 2 / 3


def has_signs(value: str, text: str) -> bool:
    """Whether the text keeps what `words` drops of a value: the minus of `-12`, the marks of `AA+` or `>18`."""
    if number := _SIGNED_NUMBER.fullmatch(value):
        wanted, minus = words(number[2])[:1], bool(number[1])
        signs = [bool(sign) for sign, digits in _WRITTEN_NUMBER.findall(text) if words(digits)[:1] == wanted]
        return not signs or minus in signs or (minus and bool(_SAYS_MINUS.search(_around(number[2], text))))
    return not _MARKED.fullmatch(value) or value.casefold() in text.casefold()


def _around(digits: str, text: str) -> str:
    """The two words before a number, and the two after."""
    return " ".join(re.findall(rf"(?:\S+ ){{0,2}}\S*{re.escape(digits)}\S*(?: \S+){{0,2}}", text))


def missing_triples(triples: Sequence[Triple], text: str) -> list[int]:
    """The triples whose subject or object the text lacks. Their predicate, and a yes or no, are not checked."""
    plain = [triple.plain() for triple in triples]
    lacking = {value for value in missing_values(plain, text) if value.lower() not in ("yes", "no", "true", "false")}
    return [index for index, triple in enumerate(plain) if lacking & {triple.subject, triple.object}]


def missing_values(plain: Sequence[Triple], text: str) -> set[str]:
    found, values = words(text), {value for triple in plain for value in (triple.subject, triple.object)}
    return {value for value in values if not is_mentioned(value, found) or not has_signs(value, text)}


@lru_cache(maxsize=16384)
def readings(value: str) -> tuple[tuple[str, ...], ...]:
    """The sets of words of which any one tells the value."""
    if (date := _DATE.fullmatch(value)) and 1 <= int(date[2]) <= 12:
        year, month, day = (str(int(part)) for part in date.groups())
        name = month_name(int(month)).lower()
        # Databases write the first of January for a year alone.
        alone = [(year,)] if (month, day) == ("1", "1") else []
        return (*((year, said, day) for said in (month, name, name[:3])), *alone)
    name = _BRACKET.sub(" ", value).strip() or value
    found = [_content(name)]
    head, comma, region = name.partition(", ")
    if comma and "," not in region and not re.search(r"\d| and | or ", name):  # Abilene, Texas
        found.append(_content(head))
    if len(found[0]) > 2 and all(word.isalpha() for word in found[0]):
        found.append(("".join(word[0] for word in found[0]),))
    found += [(alias,) for alias in _ALIASES.get(" ".join(found[0]), "").split()]
    return tuple(reading for reading in found if reading)


def _content(name: str) -> tuple[str, ...]:
    every = words(name)
    return tuple(dict.fromkeys([word for word in every if word not in _MINOR | _CLASSIFIERS] or every))


def same_word(wanted: str, word: str) -> bool:
    """Equal, or apart by an ending, as Italy and Italian are. A letter lost inside a word is no ending."""
    if wanted == word:
        return True
    if wanted[0] != word[0] or wanted[0].isdecimal():
        return False
    shared = Prefix.similarity(wanted, word)
    if shared < 3 + (word != f"{wanted}s" and wanted != f"{word}s"):
        return False
    return wanted[shared:] in _ENDINGS and word[shared:] in _ENDINGS


def _densest(places: list[list[int]]) -> int:
    """The first place from which most of the words follow at once."""
    starts = sorted({place for found in places for place in found})
    reach = len(places) + 1
    return max(starts, key=lambda s: sum(any(s <= place <= s + reach for place in at) for at in places), default=0)
