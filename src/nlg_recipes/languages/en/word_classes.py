"""What kind of word a word is, by lemminflect's dictionary and the lists in `lexicon`."""

from functools import cache, lru_cache
from typing import Any

from nlg_recipes.languages.en.lexicon import word_list


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


PREPOSITIONS = word_set(
    """about above across after against along alongside among around as at before behind below beneath beside between
    beyond by down during every for from in inside into near of off on onto out outside over per since than through
    throughout to toward towards under underneath until up upon versus via vs with within without"""
)
PARTICLES = word_set("up out off down back")
CONDITIONS = word_set("if when unless")
BE = word_set("is are was were")
MODALS = word_set("can cannot could may might must shall should will would")
AUXILIARIES = BE | MODALS | word_set("has have had does do did")
DETERMINERS = word_set("a an the this that its their any all some no each every")

EVENTS = word_list("verbs.events")
INTRANSITIVE = word_list("verbs.intransitive")
ONGOING = word_list("verbs.ongoing")
INSTRUCTIONS = word_list("verbs.instructions")
MANNERS = word_list("adjectives.manners")
PEOPLE = word_list("nouns.people")
PERSON_ENDINGS = ("er", "or", "ist", "ian", "ant", "ee", "ary", "man", "smith", "wright")
ROLES = word_list("nouns.roles")
MEASURES = word_list("nouns.measures")
LABELS = word_list("nouns.labels")
MASSES = word_list("nouns.masses")
MEANS = word_list("nouns.means")
OCCASIONS = word_list("nouns.occasions")
TIMES = word_list("nouns.times")
PLACES = word_list("nouns.places", "nouns.definite_places")
# What is counted, whatever the dictionary allows.
COUNTED = (PEOPLE | PLACES | word_list("nouns.artefacts", "nouns.countables", "nouns.institutions")) - MASSES

_LISTED_NOUNS = COUNTED | MASSES | MEASURES | ROLES
_AFTER_NOUNS = word_list("verbs.after_nouns")
_MOSTLY_VERBS = word_list("verbs.mostly_verbs")
_ADJECTIVES = word_list("adjectives.adjectives")
_ADJECTIVE_ENDINGS = tuple(word_list("adjectives.endings"))
_NOT_ADJECTIVES = word_list("adjectives.nouns_in_such_endings")
_ADVERBS = word_list("adjectives.adverbs")
_PLURALS = word_list("nouns.plurals", "nouns.sums")
_SAME_IN_THE_PAST = word_set("set beat run read cut hit put let shut quit broadcast")
_SELDOM_PAST = word_set("ground bit bed thought saw wound left rent shot rose cast dove bore slew lent felt fit")


def _dictionary() -> Any:
    from nlg_recipes.languages.en.without_spacy import lemminflect

    return lemminflect


@lru_cache(maxsize=65536)
def _lemmas(word: str) -> dict[str, tuple[str, ...]]:
    return dict(_dictionary().getAllLemmas(word)) if word.islower() else {}


@lru_cache(maxsize=16384)
def _forms(lemma: str, part_of_speech: str) -> dict[str, tuple[str, ...]]:
    return dict(_dictionary().getAllInflections(lemma, part_of_speech))


def is_known(word: str) -> bool:
    return bool(_lemmas(word)) or word in COUNTED or word in MASSES


def is_noun(word: str) -> bool:
    return "NOUN" in _lemmas(word) or word.removesuffix("s") in COUNTED or word in COUNTED or word in MASSES


def is_listed_noun(word: str) -> bool:
    """Whether the word is mostly a noun, whatever else the dictionary allows."""
    return word in _LISTED_NOUNS


@lru_cache(maxsize=16384)
def needs_article(noun: str) -> bool:
    """Whether this singular is surely counted. The dictionary lists a mass noun as its own plural."""
    if noun in COUNTED or noun in MASSES or not noun.islower():
        return noun in COUNTED
    if not is_known(noun):  # `airbag` and `web-shop` are what their last part is
        return any(noun[cut:] in COUNTED and is_known(noun[:cut]) for cut in range(2, len(noun) - 2))
    if noun.endswith("er") and (may_be_bare_verb(noun[:-2]) or may_be_bare_verb(noun[:-1])) and is_noun(noun):
        return not is_adjective(noun)
    is_singular = noun in _lemmas(noun).get("NOUN", ()) and not is_plural(noun)
    if not is_singular or may_be_adjective(noun) or noun.endswith("ing"):
        return False
    return noun not in _forms(noun, "NOUN").get("NNS", (noun,))


def verb_lemma(word: str) -> str:
    irregular = {"has": "have", "does": "do"}
    return irregular.get(word) or _lemmas(word).get("VERB", (word.removesuffix("s"),))[0]


def third_person(lemma: str) -> str:
    return _forms(lemma, "VERB").get("VBZ", (f"{lemma}s",))[0]


def participle(lemma: str) -> str:
    forms = _forms(lemma, "VERB")
    return (forms.get("VBN") or forms.get("VBD") or (f"{lemma.removesuffix('e')}ed",))[0]


def be(is_past: bool, is_plural: bool) -> str:
    return (("is", "are"), ("was", "were"))[is_past][is_plural]


def plural_verb(phrase: str) -> str:
    """`have a lid`, for `has a lid`."""
    verb, _, rest = phrase.partition(" ")
    forms = {"is": "are", "was": "were", "has": "have", "does": "do"}
    return f"{forms.get(verb) or (verb_lemma(verb) if may_be_present_verb(verb) else verb)} {rest}".strip()


def past_verb(phrase: str) -> str:
    """`worked for Lark`, for `works for Lark`."""
    verb, _, rest = phrase.partition(" ")
    is_perfect = verb == "has" and is_past(rest.partition(" ")[0])
    form = {"is": "was", "are": "were", "has": "had", "does": "did", "include": "included"}.get(verb)
    return (
        phrase if is_perfect else f"{form or (simple_past(verb) if may_be_present_verb(verb) else verb)} {rest}".strip()
    )


def simple_past(form: str) -> str:
    return _forms(verb_lemma(form), "VERB").get("VBD", (form,))[0]


def may_be_bare_verb(word: str) -> bool:
    return word in _lemmas(word).get("VERB", ())


def is_bare_verb(word: str) -> bool:
    return may_be_bare_verb(word) and not is_noun(word) and not may_be_adjective(word) and not is_past(word)


def may_be_present_verb(word: str) -> bool:
    """Whether the word can be a verb in the third person."""
    if not word.endswith("s") or not word.islower():
        return False
    if not is_known(word):
        return word.endswith(("izes", "ises", "ates", "edes", "fies"))
    return word not in _lemmas(word).get("VERB", (word,))


def is_present_verb(word: str) -> bool:
    return word in _MOSTLY_VERBS or (may_be_present_verb(word) and not is_noun(word) and not word.endswith("ings"))


@lru_cache(maxsize=65536)
def is_past(word: str) -> bool:
    """Whether the word is a verb's past tense or past participle."""
    if word in _SELDOM_PAST or word.endswith(("s", "ing")):
        return False
    if word in EVENTS or word in INTRANSITIVE or word in _SAME_IN_THE_PAST:
        return True
    if not is_known(word) and word.startswith(("un", "re")) and word[2:] in EVENTS:  # `unsold`
        return True
    if not is_known(word):
        return word.endswith("ed") and word.islower() and len(word) > 4 and not word.endswith("eed")
    lemmas = _lemmas(word)
    return word not in lemmas.get("VERB", (word,)) or (word.endswith("ed") and set(lemmas) == {"ADJ"})


def agrees(noun: str, verb: str) -> bool:
    """Whether a verb of the small class that follows nouns is said of this one: `trial ends`, `gates open`."""
    return verb in _AFTER_NOUNS if is_plural(noun) else may_be_present_verb(verb) and verb_lemma(verb) in _AFTER_NOUNS


def is_simple_past(word: str) -> bool:
    """Whether a past form is no participle, as `wrote` is not."""
    forms = _forms(verb_lemma(word), "VERB")
    is_both = word.endswith("ed") or word in EVENTS or word in ("lit", "got", "sped", "shone")
    return word in forms.get("VBD", ()) and word not in forms.get("VBN", (word,)) and not is_both


@lru_cache(maxsize=65536)
def is_adjective(word: str) -> bool:
    if word in _ADJECTIVES or ("ADJ" in _lemmas(word) and not is_noun(word)):
        return True
    return word.endswith(_ADJECTIVE_ENDINGS) and word not in _NOT_ADJECTIVES and word not in COUNTED


def may_be_adjective(word: str) -> bool:
    is_coined = not is_known(word) and word.endswith(("ic", "al", "ant", "ent", "ary"))
    return is_adjective(word) or "ADJ" in _lemmas(word) or is_coined


def is_adverb(word: str) -> bool:
    return word in _ADVERBS or (word.endswith("ly") and "ADV" in _lemmas(word) and "ADJ" not in _lemmas(word))


def is_manner(word: str) -> bool:
    """Whether the word says how or how often."""
    word = word.rpartition("-")[2] if word.endswith("ly") else word  # `semi-annually`
    return word in MANNERS or (word.endswith("ly") and is_adverb(word))


@lru_cache(maxsize=65536)
def is_plural(word: str) -> bool:
    if word in _PLURALS:
        return True
    if not word.endswith("s") or word.endswith(("ss", "us", "is", "ics", "series", "species", "news", "'s")):
        return False
    return word not in _lemmas(word).get("NOUN", ()) or word[:-1] in _lemmas(word)["NOUN"]


@cache
def _inflector() -> Any:
    import typeguard

    # inflect has typeguard rewrite each of its functions on import, which takes seconds and only checks types.
    checked, typeguard.typechecked = typeguard.typechecked, lambda function: function  # type: ignore[assignment]
    try:
        import inflect
    finally:
        typeguard.typechecked = checked
    return inflect.engine()


@lru_cache(maxsize=16384)
def with_article(phrase: str) -> str:
    """`a` or `an`, by the sound that follows."""
    first = phrase.split()[0]
    if first[:2].isupper() and first[0] == "U" and len(first) > 1:  # UV, which inflect takes for a word
        return f"a {phrase}"
    if first[0].isupper() and (first[1:2].isdigit() or first in ("SME", "SLA", "SUV")):  # F2
        return f"{'an' if first[0] in 'AEFHILMNORSX' else 'a'} {phrase}"
    if first[0].isdigit():
        return f"{'an' if first.startswith('8') or first.split('-')[0] in ('11', '18') else 'a'} {phrase}"
    return f"{_inflector().a(first).split()[0]} {phrase}" if first[0].isalpha() else f"a {phrase}"


@lru_cache(maxsize=16384)
def plural(noun: str) -> str:
    return noun if is_plural(noun) else str(_inflector().plural_noun(noun))


@lru_cache(maxsize=16384)
def singular(noun: str) -> str:
    known = _lemmas(noun).get("NOUN") if is_plural(noun) else (noun,)
    return known[0] if known else str(_inflector().singular_noun(noun) or noun)
