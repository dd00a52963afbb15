"""Putting a value back as the facts have it, where a model has copied it with a slip."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

from nlg_recipes.languages.en import word_classes
from nlg_recipes.languages.en.mentions import words
from nlg_recipes.triples.facts import Fact
from nlg_recipes.triples.stand_ins import fold

_WORD = re.compile(r"[^\W\d_]{3,}")
_LONG_NUMBER = re.compile(r"(?<![\w.,/-])\d[\d,.]{3,}\d(?![\w/-])")
_LEAST_ALIKE = 0.75


def respelled(text: str, facts: Sequence[Fact]) -> str:
    names = sorted({value for fact in facts for value in (fact.subject, fact.object)})
    text = _with_capitals(_with_accents(_with_digits(text, facts), names), names)
    for fact in (fact for fact in facts if fact.value.date and re.fullmatch(r"\d{4}-\d\d-\d\d", fact.value.text)):
        text = re.sub(rf"(?<![\w-]){fact.value.text}(?![\w-])", fact.object, text)  # WebNLG's writers often leave it so
    return text


def _with_digits(text: str, facts: Sequence[Fact]) -> str:
    """T5 reads a long number in pieces, and often repeats or drops a digit.

    A number that no fact has becomes the one number that the text lacks and that is much like it.
    """
    written = set(words(text))
    given = {word for fact in facts for word in words(" ".join([fact.subject, fact.object, *fact.triple]))}
    numbers = (_LONG_NUMBER.search(fact.object) for fact in facts if fact.value.kind in ("number", "code"))
    absent = {number[0] for number in numbers if number and not written.issuperset(words(number[0]))}

    def mended(match: re.Match[str]) -> str:
        alike = [number for number in absent if _likeness(number, match[0]) >= _LEAST_ALIKE]
        return alike[0] if len(alike) == 1 and not given.issuperset(words(match[0])) else match[0]

    return _LONG_NUMBER.sub(mended, text) if absent else text


def _likeness(first: str, second: str) -> float:
    return Levenshtein.normalized_similarity(*(number.replace(",", "") for number in (first, second)))


def _with_accents(text: str, names: Sequence[str]) -> str:
    given = {word for name in names for word in _WORD.findall(name)}
    accented = [word for word in given if fold(word) not in given and word[0].isupper()]

    def mended(match: re.Match[str]) -> str:
        alike = [word for word in accented if fold(word) == fold(match[0])]
        return alike[0] if len(alike) == 1 else match[0]

    return _WORD.sub(mended, text) if accented else text


def _with_capitals(text: str, names: Sequence[str]) -> str:
    """`Dunlow regional airport` gets its capitals back, and `tidewire` loses that of a sentence's start."""
    for name in names:
        first, *rest = name.split() or [name]
        as_given = name.replace("\\", r"\\")
        is_within_another = any(name.lower() in other.lower() for other in names if other != name)
        if first[0].islower() and not word_classes.is_known(first):
            text = re.sub(rf"(?<!\w){re.escape(name[0].upper() + name[1:])}(?!\w)", as_given, text)
        elif rest and first[0].isupper() and rest[-1][0].isupper() and not is_within_another:
            text = re.sub(rf"(?<!\w){re.escape(first)} (?i:{re.escape(' '.join(rest))})(?!\w)", as_given, text)
    return text
