"""The words whose form depends on the word beside them: `a` or `an`, and the possessive `'s` or `'`."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from nlg_recipes.trees.tree import Tree

_VOWEL_SOUND = ("a", "e", "i", "o", "u", "8", "hour", "honest", "hono", "heir")
_CONSONANT_SOUND = ("eu", "ewe", "one", "once", "uni", "use", "usu", "uti", "ura", "uk", "u.")
_NUMBER = re.compile(r"[0-9][0-9,]*")
_LETTERS = re.compile(r"[A-Z]+(?=s?(?![^\W\d]))|[a-z](?![^\W\d])")
_PRONOUNCEABLE = re.compile(r"(.|[BCFGPS]L|[BCDFGPT]R|[CSTW]H|S[CKMNPTW]|S[CPT]R)?[AEIOUY]")
_SOUNDS_LIKE_YOU = re.compile(r"u[fgkrstv][aeiou]|ubi|unanim")
# These only look like `unit` and `one`.
_PLAIN_VOWEL = re.compile(r"uni(?:d(?!irec|imen)|ll|ron|ssu|m(?!od)|n(?!om))|oner|oneir")
# Three letters that could be said as a word are mostly spelled out, unless they are a word. These are the exceptions.
_SPOKEN_ACRONYMS = frozenset({"LAN", "ROM", "SIM"})
_SPELLED_WORDS = frozenset({"LED", "SAT"})


def indefinite_article(word: str) -> str:
    lower = word.lower()
    vowel = lower.startswith(_VOWEL_SOUND) and not lower.startswith(_CONSONANT_SOUND)
    return "an" if vowel or lower.startswith(("unin", "unim")) else "a"


def suit_neighbours(tree: Tree, order: Sequence[int], forms: Sequence[str]) -> list[str]:
    forms = list(forms)
    for index, following in pairwise(order):
        if forms[index] in ("a", "an") and tree.nodes[index].upos == "DET":
            forms[index] = indefinite_article(forms[following])
        elif forms[following] == "'s" and tree.nodes[following].upos == "PART":
            plural = "Number=Plur" in tree.nodes[index].feats and forms[index].endswith("s")
            forms[following] = "'" if plural else "'s"
    return forms


def certain_article(word: str) -> str | None:
    """`a` or `an` before a number, a letter or an acronym, whose first letter misleads; None where that is unsure."""
    if number := _NUMBER.match(word):
        digits = number[0].replace(",", "")
        # Eleven and eighteen are heard in 18, in 18,000 and in the year 1850, but not in 180.
        is_teen = digits[:2] in ("11", "18") and (len(digits) % 3 == 2 or len(number[0]) == 4)
        return "an" if is_teen or digits[0] == "8" else "a"
    if letters := _LETTERS.match(word):
        return _before_letters(letters[0].upper())
    lower = word.lower()
    if _SOUNDS_LIKE_YOU.match(lower) or lower.startswith("oui"):
        return "a"
    is_accented = not lower[:1].isascii() and unicodedata.normalize("NFD", lower)[0] in "aeiouæœ"
    return "an" if is_accented or _PLAIN_VOWEL.match(lower) else None


def _before_letters(letters: str) -> str | None:
    if len(letters) > 2 and _PRONOUNCEABLE.match(letters) and letters not in _SPELLED_WORDS:
        from nlg_recipes.languages.en.without_spacy import lemminflect

        is_word = letters in _SPOKEN_ACRONYMS or lemminflect.getAllLemmas(letters.lower())
        if is_word or (len(letters) > 3 and letters[0] != "U"):
            return None
    return "an" if letters[0] in "AEFHILMNORSX" else "a"
