"""What a heading has in brackets: a unit, a period, a rate, or a remark that stays whole."""

import re

from nlg_recipes.languages.en import word_classes as word
from nlg_recipes.languages.en.lexicon import mapping, word_list

_UNITS = mapping("predicates.units")
_POSTPOSED = word_list("predicates.postposed")
_AMOUNTS = word_list("predicates.quantities") - {"length", "run"} | {"age", "temp", "temperature"}
_MONTHS = "January|February|march|April|may|June|July|August|September|October|November|December"
PERIOD = re.compile(
    rf"(?:[qh][1-4] )?(?:19|20)\d\d(?: q[1-4]|[-–/](?:19|20)?\d\d)?|q[1-4]|fy ?\d\d(?:\d\d)?|{_MONTHS}", re.IGNORECASE
)
_PLAIN = r"[^()\[\]]"
_INSIDE = rf"(?:{_PLAIN}|\({_PLAIN}*\)|\[{_PLAIN}*\])*"
_ASIDE = re.compile(rf"(\({_INSIDE}\)|\[{_INSIDE}\])")
# These tell how to fill in a column, and nothing of what it holds.
_HINT = re.compile(r"(?i)(?<=\w)\(e?s\)|[(\[] *(?:y/n|yes/no|true/false|1/0|0/1|optional|)[)\]]")
_QUALIFIER = re.compile(r"(?i)per [\w .²³]+|(?:last|this) (?:\d+ )?(?:day|week|month|quarter|year|season)s?")
_SCALES = {
    spelling: scale
    for scale, spellings in {
        "thousand": "k 000 000s '000 '000s thousand thousands",
        "million": "m mn mm million millions",
        "billion": "b bn billion billions",
    }.items()
    for spelling in spellings.split()
}
_CURRENCY = r"(?:US|[ACS]|NZ|HK)?[$£€¥₹]|USD|EUR|GBP|CHF|JPY|CAD|AUD|NZD|CNY|INR|SEK|NOK|DKK|dollars|euros"
_KINDS_OF_UNIT = word.word_set("sq square cu cubic fl fluid metric nautical us uk imperial short long linear board")
_PERIODS = word.word_set("working business calendar")


def parted(name: str) -> list[str]:
    """A name's text and its asides by turns. A bracket without its partner is dropped."""
    parts = _ASIDE.split(_HINT.sub("", name))
    return [
        " ".join(part.replace("_", " ").split()) if place % 2 else re.sub(r"[()\[\]]", " ", part).strip(" _")
        for place, part in enumerate(parts)
    ]


def is_aside(part: str) -> bool:
    return part.startswith(("(", "["))


def unbracketed(words: list[str], of_number: bool) -> tuple[list[str], str]:
    """The words with their last aside worked into them where it is understood, and the unit that it gives."""
    place = max((place for place in range(1, len(words)) if is_aside(words[place])), default=0)
    if not place:
        return words, ""
    before, after, unit = words[:place], words[place + 1 :], ""
    is_alone = ", " not in words[place]
    for part in words[place][1:-1].strip().split(", "):
        _, per, rate = part.partition(" per ")
        is_plain_rate = not per or _QUALIFIER.fullmatch(f"per {rate}")
        if PERIOD.fullmatch(period := part.removeprefix("in ")) and not after:
            after = period.split()
        elif _QUALIFIER.fullmatch(part):
            after = [*(part.lower() if part.istitle() else part).split(), *after]
        elif of_number and len(before) == 1 and _is_postposed(part.lower().rstrip("."), before[0]):
            before = [part.lower(), *before]
        elif of_number and not unit and is_plain_rate and (said := _unit(part, is_alone)):
            unit, after = said if said == "%" else f" {said}", [*per.split(), *rate.split(), *after]
        else:
            return words, ""
    if is_aside(before[-1]) and len(before) > 1 and not unit:  # `revenue (USD) (2023)`
        before, unit = unbracketed(before, of_number)
    return [*before, *after], unit


def _is_postposed(part: str, noun: str) -> bool:
    """`price (min)` is a minimum, where `wait (min)` is in minutes."""
    return part in _POSTPOSED and (part != "min" or noun in _AMOUNTS)


def _unit(part: str, is_alone: bool) -> str | None:
    """The unit of an aside's part. A lone `m` or `%` is left to `predicates`, since its sense depends on the noun."""
    text = part.partition(" per ")[0].removeprefix("in ")
    is_alone = is_alone and text == part
    lower = text.lower().replace(".", "")
    if lower in _UNITS:
        return None if is_alone and lower in ("m", "%") else _UNITS[lower]
    if lower in ("000s", "'000", "'000s", "million", "billion", "thousand"):
        return _SCALES[lower]
    if money := re.fullmatch(rf"(?:([\w']+) (?:of )?)?({_CURRENCY}) ?([\w']*)", text):
        scale = _SCALES.get((money[1] or money[3]).lower())
        if not money[1] and not money[3]:
            return money[2]
        if scale and not (money[1] and money[3]):
            return f"{scale} {money[2]}" if money[2].isalpha() else f"{money[2]} {scale}"
    first, *rest = lower.split() or [""]
    if len(rest) == 1 and first in _KINDS_OF_UNIT | _PERIODS and (rest[0] in _UNITS or rest[0] in ("yd", "yards")):
        return text.replace(".", "") if first in ("us", "uk") else lower
    if len(rest) == 1 and first in ("thousand", "million", "billion") and rest[0] in _UNITS:
        return f"{first} {_UNITS[rest[0]]}"
    if ratio := re.fullmatch(r"([^\s/\d()\[\]][^\s/()\[\]]{0,9})/(?:\d+ ?|sq )?[^\s/()\[\]]{1,8}", text):
        counted = ratio[1].lower()
        is_unit = (counted in _UNITS and counted != "min") or word.is_plural(counted) or not word.is_known(counted)
        return text if is_unit and lower != "min/max" else None
    return text if " per " in part and (text == "people" or (not rest and word.is_plural(text))) else None
