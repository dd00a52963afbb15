"""English inflection by rule, for whatever the form lexicon has not seen."""

import re
from collections.abc import Mapping
from functools import lru_cache

from nlg_recipes.languages.en.plurals import name_plurals, noun_plurals
from nlg_recipes.trees.tree import parse_feats

_PENN_TAGS = {
    "NOUN": ("NN", "NNS"),
    "PROPN": ("NNP", "NNPS"),
    "VERB": ("VB", "VBZ", "VBP", "VBD", "VBN", "VBG"),
    "AUX": ("VB", "VBZ", "VBP", "VBD", "VBN", "VBG", "MD"),
    "ADJ": ("JJ", "JJR", "JJS"),
    "ADV": ("RB", "RBR", "RBS"),
}
UNINFLECTED_TAGS = frozenset({"NN", "NNP", "VB", "VBP", "MD", "JJ", "RB"})
MODALS = frozenset({"can", "could", "may", "might", "must", "ought", "shall", "should", "will", "would"})
# Their comparison is a word of its own, or they are comparatives already.
_UNGRADED = frozenset({"more", "most", "less", "least", "better", "best", "worse", "worst", "further", "first"})
_OBJECT_CASE = {"i": "me", "he": "him", "she": "her", "we": "us", "they": "them"}
_POSSESSIVE = {"i": "my", "you": "your", "he": "his", "she": "her", "it": "its", "we": "our", "they": "their"}
# LinES has its own names for verb forms and numbers, and lemmatizes participles and adverbs to their stems.
_LINES_TAGS = {"ING": "VBG", "PASS": "VBN", "PERF": "VBN", "INF": "VB", "PAST": "VBD"}
_LINES_NUMBERS = {"SG-NOM": "Sing", "PL-NOM": "Plur"}
_SUFFIXES = {"VBG": "ing", "VBD": "ed", "VBN": "ed", "VBZ": "s", "R": "er", "S": "est"}
_INDEPENDENT = {"i": "mine", "you": "yours", "he": "his", "she": "hers", "we": "ours", "they": "theirs"}
_PLURAL = {"this": "these", "that": "those"}
# Compounds whose first word takes the plural: before a prepositional phrase, a particle, or an adjective that follows.
_HEAD_FIRST = re.compile(
    r"(?P<head>[a-z]+)(?:[- ](?:in|of|at)[- ](?!the[- ]).+|(?P<particle>-(?:by|up|on|in|out|off))"
    r"|(?<!major)(?<!lieutenant)(?<!brigadier)[- ](?:general|martial|laureate|elect|apparent))",
    re.IGNORECASE,
)
_PREFIXED_VERB = re.compile(r"(be|co|counter|fore|inter|mis|out|over|pre|re|sub|un|under|up|with)([a-z]{2,})")
_SYLLABLE = re.compile(r"[aeiouy]+(?!$)|(?<=[^aeiou]l)e$|[aiouy]$")


@lru_cache(maxsize=4096)
def penn_tags(upos: str, xpos: str, feats: str) -> tuple[str, ...]:
    """The Penn tags that a word may have, the likeliest first: one where its annotation settles it."""
    tags, features = _PENN_TAGS.get(upos, ()), parse_feats(feats)
    if xpos in tags:
        return (xpos,)
    if xpos in _LINES_TAGS and upos in ("VERB", "AUX", "ADJ"):
        return (_LINES_TAGS[xpos], *(("JJ",) if upos == "ADJ" else _verb_tags(features)))
    if upos in ("VERB", "AUX"):
        return _verb_tags(features) or tags[:6]
    if upos in ("NOUN", "PROPN"):
        number = features.get("Number") or _LINES_NUMBERS.get(xpos)
        return tags if number is None else tags[1:] if number == "Plur" else tags[:1]
    if tags and "Degree" in features:
        return (tags[{"Cmp": 1, "Sup": 2}.get(features["Degree"], 0)],)
    return tags if upos == "ADJ" else tags[:1]


def _verb_tags(features: Mapping[str, str]) -> tuple[str, ...]:
    form, tense = features.get("VerbForm"), features.get("Tense")
    if form == "Ger" or (form == "Part" and tense == "Pres"):
        return ("VBG",)
    if form == "Part":
        return ("VBN",) if tense or "Voice" in features else ("VBN", "VBG")
    if form == "Inf" or features.get("Mood") == "Imp":
        return ("VB",)
    if tense == "Past":
        return ("VBD", "VBN")
    if tense == "Pres":
        third = features.get("Person") == "3" and features.get("Number") != "Plur"
        return ("VBZ",) if third else ("VBP",) if {"Person", "Number"} & set(features) else ("VBP", "VBZ")
    return ()


@lru_cache(maxsize=65536)
def regular_forms(lemma: str, upos: str, xpos: str, feats: str) -> tuple[str, ...]:
    """The forms that grammar allows for a word, the likeliest first. There is always one."""
    features, lower = parse_feats(feats), lemma.lower()
    if upos == "DET" and lemma == "a":
        return "a", "an"
    if upos in ("PRON", "DET"):
        return (_pronoun(lemma, xpos, features),)
    if upos == "AUX" and lower in MODALS:
        return (lemma,)
    forms: list[str] = []
    for tag in penn_tags(upos, xpos, feats):
        forms.extend(_be(tag, features) if lower == "be" and tag[0] == "V" else inflect(lemma, tag))
    if upos == "ADV" and xpos == "_" and forms == [lemma]:
        forms = _adverbs(lemma)
    return tuple(dict.fromkeys(forms)) or (lemma,)


def _adverbs(lemma: str) -> list[str]:
    """An adverb's lemma, and its form in `ly` if it is an adjective.

    The lemma stays first if it can be an adverb itself, as most adjectives of one syllable can: `cut short`.
    """
    from nlg_recipes.languages.en.without_spacy import lemminflect

    stem = lemma[:-1] + "i" if lemma.endswith("y") else lemma
    guesses = (stem + "ly", lemma[:-1] + "y", lemma + "ally") if lemma.endswith(("le", "ic")) else (stem + "ly",)
    listed = [guess for guess in guesses if lemminflect.getAllLemmas(guess, "ADV")]
    classes = lemminflect.getAllLemmas(lemma)
    is_adjective = "ADJ" in classes and "ADV" not in classes and len(_SYLLABLE.findall(lemma)) > 1
    return [*listed, lemma] if is_adjective and not lemma.endswith(("y", "second")) else [lemma, *listed]


def _pronoun(lemma: str, xpos: str, features: Mapping[str, str]) -> str:
    if xpos.endswith("GEN-INDEP"):
        return _INDEPENDENT.get(lemma.lower(), lemma)
    if xpos.endswith("GEN") and lemma == "who":
        return "whose"
    if features.get("Poss") == "Yes" or xpos == "PRP$":
        return _POSSESSIVE.get(lemma.lower(), lemma)
    if features.get("Case") == "Acc":
        return _OBJECT_CASE.get(lemma.lower(), lemma)
    return _PLURAL.get(lemma.lower(), lemma) if features.get("Number") == "Plur" else lemma


def _be(tag: str, features: Mapping[str, str]) -> tuple[str, ...]:
    singular = features.get("Number") == "Sing" and features.get("Person") != "2"
    if tag == "VBD":
        return ("was", "were") if singular and features.get("Mood") != "Sub" else ("were", "was")
    if tag == "VBP":
        return ("am",) if singular and features.get("Person") == "1" else ("are", "am")
    return ({"VBZ": "is", "VBN": "been", "VBG": "being"}.get(tag, "be"),)


@lru_cache(maxsize=65536)
def inflect(lemma: str, tag: str) -> tuple[str, ...]:
    """The spellings of a lemma under a Penn tag. Of `re-run` or `ice cream` the last part changes."""
    if tag == "NNS" and (plurals := _compound_plurals(lemma)):
        return plurals
    start = max(lemma.rfind("-"), lemma.rfind(" ")) + 1
    stem, lower = lemma[start:], lemma[start:].lower()
    if tag in UNINFLECTED_TAGS or (tag[0] in "JR" and lower in _UNGRADED):
        return (lemma,)
    if not (stem.isalpha() and stem.isascii()) or len(stem) > 40:
        takes_s = tag in ("NNS", "NNPS") and stem[-1:].isalnum() and not stem.endswith("s")
        return (lemma + "s", lemma) if takes_s else (lemma,)
    from nlg_recipes.languages.en.without_spacy import lemminflect

    forms = lemminflect.getInflection(lower, tag.replace("NNPS", "NNS")) or (lower,)
    if tag == "NNPS":
        forms = name_plurals(stem, forms)
    elif tag == "NNS":
        forms = noun_plurals(lower, forms)
    elif not lemminflect.getAllInflections(lower, "VERB" if tag[0] == "V" else "ADJ"):
        # An unknown lemma may be inflected already, as `closest` is.
        has_ending = lower.endswith(_SUFFIXES.get(tag) or _SUFFIXES[tag[-1]]) and not lower.endswith(("ss", "us", "is"))
        if has_ending or _is_irregular_form(lower, tag):
            forms = (lower,)
    if tag in ("VBD", "VBN"):
        forms = _prefixed_past(lower, tag, forms) or _compound_past(lower, tag) or forms
        forms = tuple(sorted(forms, key=lambda form: "-" in form))  # the dictionary has `baby-sat` first
    spelled = (lemma[:start] + _with_case_of(stem, form) for form in forms if " " not in form)
    return tuple(dict.fromkeys(spelled)) or (lemma,)


def _is_irregular_form(word: str, tag: str) -> bool:
    """Whether a lemma such as `frozen` or `unknown` is a verb's past already."""
    from nlg_recipes.languages.en.without_spacy import lemminflect

    if tag not in ("VBD", "VBN"):
        return False
    bare = word.removeprefix("un")
    verbs = lemminflect.getAllLemmas(bare, "VERB").get("VERB", ())
    return any(bare != verb and bare in lemminflect.getInflection(verb, tag) for verb in verbs)


def _compound_plurals(lemma: str) -> tuple[str, ...]:
    """`mothers-in-law` and `runners-up`, but `cover-ups`. Nothing for a compound that ends in its head."""
    if not (match := _HEAD_FIRST.fullmatch(lemma)):
        return ()
    from nlg_recipes.languages.en.without_spacy import lemminflect

    head = match["head"]
    is_agent = head.endswith("er") and not lemminflect.getAllInflections(head.lower(), "VERB")
    if match["particle"] and not is_agent:
        return (lemma + "s",)
    if not (is_agent or lemminflect.getAllInflections(head.lower(), "NOUN")):
        return ()
    return (inflect(head, "NNS")[0] + lemma[len(head) :],)


def _prefixed_past(verb: str, tag: str, forms: tuple[str, ...]) -> tuple[str, ...]:
    """`outswam` after `swam`, where the dictionary lacks the verb, or has a form that does not even begin like it."""
    from nlg_recipes.languages.en.without_spacy import lemminflect

    if not (match := _PREFIXED_VERB.fullmatch(verb)):
        return ()
    prefix, stem = match.groups()
    # A form of another word counts as listed too: `missing` is no kind of `sing`.
    listed = lemminflect.getAllLemmas(verb, "VERB")
    pasts = lemminflect.getInflection(stem, tag) if lemminflect.getAllInflections(stem, "VERB") else ()
    if not pasts or pasts[0].endswith("ed") or (listed and forms[0].replace("-", "").startswith(prefix + stem[0])):
        return ()
    return tuple(prefix + past for past in pasts)


def _compound_past(verb: str, tag: str) -> tuple[str, ...]:
    """`handwrote` after `wrote`, where the dictionary lacks the past of a noun and a verb that are written as one."""
    from nlg_recipes.languages.en.without_spacy import lemminflect

    if tag in lemminflect.getAllInflections(verb, "VERB"):
        return ()
    for cut in range(4, len(verb) - 2):
        noun, stem = verb[:cut], verb[cut:]
        pasts = lemminflect.getInflection(stem, tag) if lemminflect.getAllInflections(stem, "VERB") else ()
        if pasts and pasts[0] not in (stem + "d", stem + "ed") and lemminflect.getAllInflections(noun, "NOUN"):
            return tuple(noun + past for past in pasts)
    return ()


def _with_case_of(stem: str, form: str) -> str:
    shared = 0
    while shared < min(len(stem), len(form)) and stem[shared].lower() == form[shared]:
        shared += 1
    return stem[:shared] + form[shared:]
