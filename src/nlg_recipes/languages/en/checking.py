"""The English that `nlg check` needs beside its model. None of it goes by a text's letter case."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean

from nlg_recipes.languages.en.draft import draft
from nlg_recipes.languages.en.fidelity import lacks
from nlg_recipes.languages.en.mentions import readings, words
from nlg_recipes.languages.en.word_classes import word_set
from nlg_recipes.triples.facts import Fact

_OPENING, _CLOSING = "\"'“‘([", "\"'”’)]"
_TITLE = re.compile(r"mrs?|ms|dr|prof|st|mt|gen|col|lt|sgt|capt|rev|hon|gov|sen|vs|cf|e\.g|i\.e|approx")
_ABBREVIATION = re.compile(
    r"[a-z]|([a-z]{1,2}\.)+[a-z]|inc|ltd|co|corp|jr|sr|nos?|vol|pp|ca|ft|etc|al|jan|feb|aug|sept?|oct|nov|dec"
)
_STARTERS = word_set("it its the this these he she they his her their there a an")
_MINOR = word_set("a an the of and or in on at for to by with from is it as no not us")
_OPTIONAL_IN_NAMES = word_set("mr mrs ms dr prof co company corp corporation gmbh group holdings limited llc llp plc")
_LETTERS = re.compile(r"[^\W\d_]+")
_LOOSE_PUNCTUATION = re.compile(r" (?=[.,;:!?)](?: |$)|['’]s\b)|(?<=\() ")
_NUMBER = re.compile(r"(?<![^\W_])(?<!\d\.)\d+(?:[.,]\d+)*(?:[-–/]\d\d\b)?(?: (?:thousand|[mb]illion|trillion))?", re.I)
_RANGE = re.compile(r"[$£€]?[\d.,:]+(?:\+|[-–/][$£€]?[\d.,:]+%?)?")  # also a time or a ratio, all said in many ways
_FALLING = re.compile(r"\b(?:shr[aiu]nk|short|lower|slip|reduc|cut|less|fewer|under|contract|dip|slid|sank|owe)", re.I)
_NUMBER_IN_WORDS = re.compile(
    r"\b(?:no|none|free|single|sole|only|once|twice|double|pair|both|every|each|per|dozen|half|week|fortnight|decade"
    r"|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|noon|midday|midnight|an hour|a (?:day|month|year))\b"
    r"|\d ?[ap]\.?m\b",
    re.IGNORECASE,
)


def split_text(text: str, facts: Sequence[Fact]) -> list[str]:
    """The text's sentences as they are written. A full stop that belongs to a value ends none."""
    values = "\n".join(f"{fact.subject}\n{fact.object}" for fact in facts).casefold()
    with_stop = {word for word in values.split() if word.endswith((".", "!", "?"))}
    starters = _STARTERS | {word for fact in facts for word in fact.subject.casefold().split()[:1]}
    sentences, start, tokens = [], 0, text.split()
    for place, (token, following) in enumerate(pairwise(map(str.casefold, tokens)), 1):
        word, following = token.strip(_OPENING + _CLOSING), following.lstrip(_OPENING)
        if not word.endswith((".", "!", "?")) or _TITLE.fullmatch(word[:-1]) or not following.strip(".,;:" + _CLOSING):
            continue
        following = re.sub(r"['’]s$", "", following.rstrip(".,;" + _CLOSING))
        may_go_on = word in with_stop or _ABBREVIATION.fullmatch(word[:-1])
        if not may_go_on or (following in starters and f"{word} {following}" not in values):
            sentences.append(" ".join(tokens[start:place]))
            start = place
    return [*sentences, " ".join(tokens[start:])] if tokens else []


class Casing:
    """Rewrites a sentence in the letter case that its facts imply, whatever it came in.

    The model reads capitalized names better than lower-case ones, and so gets them from every text.
    """

    def __init__(self, facts: Sequence[Fact]) -> None:
        found = {word for fact in facts for word in _LETTERS.findall(f"{fact.subject} {fact.object}")}
        self._spelled = {
            word.lower(): word for word in sorted(found) if not word.islower() and word.lower() not in _MINOR
        }

    def __call__(self, sentence: str) -> str:
        return _LETTERS.sub(
            lambda word: self._spelled.get(word[0], word[0] if word.start() else word[0].title()), sentence.lower()
        )


def untokenized(sentence: str) -> str:
    """Without the blanks that a tokenizer puts around punctuation."""
    return _LOOSE_PUNCTUATION.sub("", sentence)


def lacks_exact_value(fact: Fact, text: str) -> bool:
    """Whether the fact's number, sign, date or code is surely absent. Names have too many forms for a rule."""
    value = fact.value
    if value.kind not in ("number", "date", "code") or not lacks(fact._replace(subject=""), text):
        return False
    if value.kind == "date":
        return True
    if value.kind == "code" and not _RANGE.fullmatch(fact.object):
        return _unspaced(fact.object) not in _unspaced(text) or fact.object.casefold() in text.casefold()
    absent = _numbers(fact.object) - set(words(text))
    if not absent:  # only a sign can differ, and `shrank by 7%` has one
        return value.kind == "number" and not (set(value.prefix) & set("-−") and _FALLING.search(text))
    is_small = all(number.isdecimal() and len(number) < 3 for number in absent)
    return not (is_small and _NUMBER_IN_WORDS.search(text))


def absent_share_of_names(fact: Fact, text: str) -> float:
    """The share of the subject's words that the text lacks, plus the object's. Only capitalized values count.

    A word's first three letters are enough, since a right text may say `Norwegian` for Norway or `wooden` for Wood.
    """
    beginnings = {word[:length] for word in words(text) for length in (2, 3)}

    def absent(reading: Sequence[str]) -> float:
        needed = [word for word in reading if word not in _OPTIONAL_IN_NAMES] or reading
        return fmean(word[:3] not in beginnings for word in needed)

    names = [fact.subject, fact.object] if fact.value.kind == "name" else [fact.subject]
    return sum(min(map(absent, readings(name)), default=0) for name in names if not name.islower())


def given_numbers(facts: Sequence[Fact]) -> set[str]:
    """The numbers that a faithful text may have in digits."""
    fields = " | ".join(field for fact in facts for field in (*fact.triple, fact.object, fact.clause.words))
    hours = {str(int(hour) % 12 or 12) for hour in re.findall(r"\b(\d\d):\d\d", fields)}
    return _numbers(fields) | hours | {word for word in words(fields) if word[0].isdecimal()}


def has_stray_number(sentence: str, given: set[str]) -> bool:
    """Whether the sentence has digits that are not among the `given_numbers`. Those inside a word do not count."""
    return any(
        not (_numbers(digits) <= given or _numbers(digits.split()[0]) <= given) for digits in _NUMBER.findall(sentence)
    )


def _numbers(text: str) -> set[str]:
    return {word for digits in _NUMBER.findall(text) for word in words(digits) if word[0].isdecimal()}


def _unspaced(text: str) -> str:
    return re.sub("[–—‑]", "-", "".join(text.casefold().split()))


def drafted_sentences(sentences: Sequence[str], plan: Sequence[Sequence[Fact]]) -> set[int]:
    """The places of the sentences that the rules would write for just their facts, which are right by construction."""
    found: set[int] = set()
    for place, (sentence, facts) in enumerate(zip(sentences, plan, strict=True)):
        previous, wanted = plan[place - 1] if place - 1 in found else [], sentence.casefold()
        subjects = {name for fact in facts for name in (fact.subject, fact.object)}
        # The other facts about a subject or an object tell the draft whether it may say `it`.
        others = [fact for group in plan for fact in group if fact.subject in subjects or fact.object in subjects]
        if facts and any(wanted == text.casefold() for text in _drafts(wanted, facts, previous, others[:20])):
            found.add(place)
    return found


def _drafts(sentence: str, facts: Sequence[Fact], previous: Sequence[Fact], others: Sequence[Fact]) -> Iterator[str]:
    """The drafts of the facts in the orders, and the contexts, that may have given this sentence."""

    def place(said: str) -> int:
        match = re.search(rf"(?<!\w){re.escape(said.casefold())}(?!\w)", sentence)
        return match.start() if match else len(sentence)

    def by_value(fact: Fact) -> int:
        return by_relation(fact) if fact.value.kind in ("yes", "no") else place(fact.object)

    def by_relation(fact: Fact) -> int:
        return place(max(fact.clause.words.split(), key=len, default=""))

    in_order = sorted(facts, key=by_value)
    for order in (in_order, sorted(in_order, key=by_relation)):
        for before in ([previous], []) if previous else ([],):
            for after in ([others], []):
                yield draft([*before, order, *after])[len(before)]
