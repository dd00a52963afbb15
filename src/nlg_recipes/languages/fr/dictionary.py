"""French paradigms, from the lexicon and the tables of pyrealb (Guy Lapalme; its data is CC BY-SA 4.0)."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import Any

from nlg_recipes.languages.fr.pronouns import agreeing

_INDICATIVE = {"Pres": "p", "Imp": "i", "Fut": "f", "Past": "ps"}
_GENDERS, _NUMBERS = {"Masc": "m", "Fem": "f"}, {"Sing": "s", "Plur": "p"}
_MODEL_ENDINGS, _FEWEST_MODELS = (5, 4, 3, 2, 1), 3  # the letters that a new word shares with so many known ones
_WORD = re.compile(r"(?=.*[aeiouyéè])[^\W\d]+(?:[-'][^\W\d]+){0,5}")  # and no figure, unit or acronym


@cache
def _data() -> tuple[dict[str, Any], dict[str, Any]]:
    import pyrealb

    return pyrealb.getLexicon("fr"), pyrealb.getRules("fr")


def _entry(lemma: str) -> dict[str, Any]:
    lexicon, lower = _data()[0], lemma.lower()
    entry: dict[str, Any] = lexicon.get(lower) or lexicon.get(lower.replace("œ", "oe")) or {}
    return entry


def has_aspirated_h(lemma: str) -> bool | None:
    """Whether its `h` forbids elision; None for a word that the dictionary lacks."""
    entry = _entry(lemma)
    return any(isinstance(sense, dict) and sense.get("h") for sense in entry.values()) if entry else None


def gender_of(noun: str) -> dict[str, str]:
    """The feature `Gender`, or no feature for a noun that has both genders or that the dictionary lacks."""
    gender = {"m": "Masc", "f": "Fem"}.get(_entry(noun).get("N", {}).get("g"))
    return {"Gender": gender} if gender else {}


def decline(lemma: str, upos: str, features: Mapping[str, str]) -> list[str]:
    """The forms of a noun or an adjective that the features allow."""
    entry, kinds = _entry(lemma), "NA" if upos == "NOUN" else "AN"
    if names := [entry[kind]["tab"] for kind in kinds if kind in entry]:
        forms = next(filter(None, (_declined(lemma, name, features) for name in names)), [lemma])
        # The tables leave unchanged the compounds whose first word takes the plural, but rightly so `porte-parole`.
        if forms != [lemma] or "-" not in lemma or "V" in _entry(lemma.partition("-")[0] + "r"):
            return forms
    if not _WORD.fullmatch(lemma):
        return [lemma]
    first, hyphen, last = lemma.rpartition("-")
    if not hyphen:
        # A word that the dictionary lacks is often foreign, or inflected already.
        return list(dict.fromkeys([*_declined(lemma, _usual_table(lemma, kinds[0]), features), lemma]))
    forms = [f"{first}-{form}" for form in decline(last, upos, features)]
    head, _, rest = lemma.partition("-")
    if upos == "NOUN" and features.get("Number") == "Plur" and _entry(head).keys() & {"N", "A"}:
        heads = decline(head, upos, {"Number": "Plur"})[0]
        compounds = [f"{heads}-{rest}"] if "-" in rest else [heads + forms[0][len(head) :], f"{heads}-{rest}"]
        forms = [*forms, *compounds] if _entry(head).keys() & {"P", "Adv"} or head[-1] == "o" else [*compounds, *forms]
    return list(dict.fromkeys([*forms, lemma]))


def _declined(lemma: str, name: str | None, features: Mapping[str, str]) -> list[str]:
    table = _data()[1]["declension"].get(name, {"ending": "", "declension": []})
    gender, number = _GENDERS.get(features.get("Gender", "")), _NUMBERS.get(features.get("Number", ""))
    rows = [row for row in table["declension"] if number in (None, row.get("n", number))]
    # A noun of one gender keeps its form, whatever its tags say.
    rows = [row for row in rows if gender in (None, row.get("g", gender))] or rows
    return _spelled(lemma, table["ending"], [row["val"] for row in rows])


def conjugate(lemma: str, features: Mapping[str, str]) -> list[str]:
    """The forms of a verb that the features allow; none for a lemma that is no infinitive."""
    name = _entry(lemma).get("V", {}).get("tab") or _usual_table(lemma, "V")
    if not (table := _data()[1]["conjugation"].get(name)):
        return []
    form, mood, tense, tenses = features.get("VerbForm"), features.get("Mood"), features.get("Tense"), table["t"]
    number = features.get("Number")
    if form == "Inf" or not (form or mood or tense):
        return [lemma]
    if form == "Ger" or (form == "Part" and tense == "Pres"):
        return _spelled(lemma, table["ending"], [tenses["pr"]])
    if form == "Part":
        masculine, feminine, *_ = [*(tenses["pp"] if isinstance(tenses["pp"], list) else [tenses["pp"]]), None]
        # Some of the tables lose the stem's accent in `-er`, or have slips in the plural.
        forms = [lemma[:-2] + "é"] if lemma.endswith("er") else _spelled(lemma, table["ending"], [masculine])
        if forms and (feminine or lemma.endswith("er")):
            stem = forms[0].replace("û", "u") if forms[0].endswith("û") else forms[0]
            female = stem + "e" if lemma.endswith("er") else _spelled(lemma, table["ending"], [feminine])[0]
            return agreeing([forms[0], female, stem.removesuffix("s") + "s", female + "s"], features)
        return forms
    moods = {"Cnd": "c", "Imp": "ip", "Sub": "si" if tense in ("Imp", "Past") else "s"}
    endings = tenses.get(moods.get(mood or "") or _INDICATIVE.get(tense or "", "p")) or [None] * 6
    persons = [(person, size) for person in "312" for size in _NUMBERS]
    allowed = [(p, size) for p, size in persons if features.get("Person", p) == p and number in (None, size)]
    return _spelled(lemma, table["ending"], [endings[int(p) - 1 + 3 * (size == "Plur")] for p, size in allowed])


def _spelled(lemma: str, ending: str, endings: list[str | None]) -> list[str]:
    plain = lemma.replace("œ", "oe")
    if not plain.lower().endswith(ending):
        return []
    forms = [plain[: len(plain) - len(ending)] + new for new in dict.fromkeys(endings) if new is not None]
    return [form.replace("oe", "œ") if plain != lemma else form for form in forms]


def _usual_table(lemma: str, kind: str) -> str | None:
    """A new word follows the known ones that end as it does."""
    return next(filter(None, (_tables_by_ending(kind).get(lemma[-size:].lower()) for size in _MODEL_ENDINGS)), None)


@cache
def _tables_by_ending(kind: str) -> dict[str, str]:
    words = [(lemma, entry[kind]["tab"]) for lemma, entry in _data()[0].items() if kind in entry]
    counts = Counter((lemma[-size:], name) for lemma, name in words for size in _MODEL_ENDINGS)
    return {ending: name for (ending, name), count in reversed(counts.most_common()) if count >= _FEWEST_MODELS}
