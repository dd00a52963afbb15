"""Terse headings and entries, which read as English only in a frame of their own."""

import re

from nlg_recipes.languages.en import word_classes as word
from nlg_recipes.languages.en.clauses.shapes import Shape
from nlg_recipes.languages.en.lexicon import mapping, word_list
from nlg_recipes.languages.en.phrases import Words, is_noun_phrase
from nlg_recipes.languages.en.referents import name_head
from nlg_recipes.triples.facts import Clause
from nlg_recipes.triples.values import Value

_UNITS = mapping("predicates.units")
_VENUES = word_list("nouns.venues", "nouns.institutions") | word.PLACES
_RULING = re.compile(r"(?:not )?(?:accepted|allowed|permitted|prohibited|welcome|considered|included|provided)")
_RANGED = word.word_set("ages grades levels prices rates salaries sizes temperatures weights zones")
_RANGE = re.compile(r"[$£€]?\d[\d.,]*(?: ?[a-z]+)?(?: ?[-–] ?| to )[$£€]?\d.*|\d?X*[SML](?:[-–]| to )\d?X*[SML]")
_LAPSES = word.word_set("expiry expiration renewal maturity")


def by_entry(subject: str, words: Words, value: Value, shape: Shape) -> Clause | None:
    """`walk-ins are accepted at`, `its age range is`, `its MOT expiry date is`."""
    last, text = words[-1], value.text.lower()
    is_general = word.is_plural(last) or last in word.MASSES or last.endswith("ing")
    is_plain = is_noun_phrase(words) and last not in word.LABELS and word.PREPOSITIONS.isdisjoint(words)
    if _RULING.fullmatch(text) and is_general and is_plain and word.is_noun(words[0].partition("-")[0]):
        is_venue = not _VENUES.isdisjoint((name_head(subject), subject.split()[0].lower()))
        place = "at" if is_venue and not text.endswith("included") else "for"
        return Clause(
            "sentence", f"{' '.join(words)} {word.be(False, word.is_plural(last))} {text} {place} {{subject}}"
        )
    if last in _RANGED and len(words) == 1 and _RANGE.fullmatch(value.prefix + value.text + value.unit):
        return Clause("attribute", f"{word.singular(last)} range")
    if words == ("go-live",) and shape.is_date:
        return Clause("attribute", "go-live date")
    # A date gone by does not say that the thing has lapsed, or was renewed.
    if last in _LAPSES and is_plain and shape.time in ("on", "in") and words[0] not in ("last", "previous", "first"):
        return Clause("attribute", " ".join([*words, "year" if shape.is_number else "date"]))
    return None


def by_headless(words: Words, shape: Shape) -> Clause | None:
    """A number under words that have no noun, such as `0-100 km/h` or `ects`, is a figure of that name."""
    first, last = words[0], words[-1]
    is_span = first[0].isdigit() and all(part in _UNITS or not part.isalpha() or part == "to" for part in words)
    is_sign = first == "%" or (len(words) == 1 and bool(re.search(r"[%+]|^[QH][1-4]$", last)))
    is_period = words in (("year-to-date",), ("year-on-year",), ("MoM",), ("YoY",))
    is_short = len(words) == 1 and bool(re.fullmatch(r"[a-z]{1,4}\.?", last)) and last not in _UNITS
    is_unknown = is_short and not any(map(_is_word, (last, last.removesuffix("s"))))
    is_headless = is_span or is_sign or is_period or is_unknown
    is_figure = shape.is_number and not (shape.time and not shape.has_unit and is_unknown)  # `pub | 2004` is a year
    return Clause("attribute", f'"{" ".join(words)}" figure') if is_headless and is_figure else None


def _is_word(part: str) -> bool:
    is_listed = word.is_listed_noun(part) or part in word.LABELS or part in word.PREPOSITIONS
    return len(part) > 1 and (is_listed or word.is_known(part) or part in word.AUXILIARIES)
