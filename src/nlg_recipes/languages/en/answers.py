"""The clause of a predicate whose value is yes or no."""

from nlg_recipes.languages.en import word_classes as word
from nlg_recipes.languages.en.phrases import Words, indefinite, is_count_noun, verb_clause
from nlg_recipes.languages.en.word_classes import BE, DETERMINERS, MODALS, PREPOSITIONS, word_set
from nlg_recipes.triples.facts import Clause

_CIRCUMSTANCES = word_set("allowed permitted prohibited banned accepted welcome available offered provided served")

_PREDICATIVE = word_set(
    "based certified conditioned controlled enabled insured operated owned powered rated tested\n    "
    "grown picked made fed dried washed mounted assisted activated cooled heated padded sealed lit"
)

_OUTCOMES = word_set("met lost detected reached passed injured exceeded granted given obtained achieved")
_PREPOSITION_AFTER = {
    **dict.fromkeys(_CIRCUMSTANCES - {"available", "offered", "provided"}, "at"),
    **dict.fromkeys(("found", "detected", "lost"), "in"),
    "included": "with",
}


def asks_yes_or_no(words: Words) -> bool:
    """Whether `1` and `0` answer the predicate, as they do `isActive`, and count nothing, as they do `rooms`."""
    if words[-1] in PREPOSITIONS or words[0] in ("number", "total"):
        return False
    if words[0] in {*BE, *MODALS, "has", "does"} or words[-1] == "flag" or tuple(words) == ("in", "stock"):
        return len(words) > 1
    if word.is_present_verb(words[0]) and len(words) > 1:
        return not word.is_noun(words[0]) or words[0] in ("supports", "offers", "needs", "uses")
    return word.is_adjective(words[-1]) or words[-1] in {*_CIRCUMSTANCES, *_PREDICATIVE, "required", "included"}


def yes_or_no(words: Words, answer: bool) -> Clause:
    words = words[:-1] if words[-1] == "flag" and len(words) > 1 else words
    if (
        words[0] in ("auto", "automatically")
        and len(words) == 2
        and word.verb_lemma(words[1]) in ("renew", "update", "scale")
    ):
        lemma = word.verb_lemma(words[1])
        return verb_clause(f"{lemma}s" if answer else f"does not {lemma}", "automatically")
    if len(words) > 1 and words[-1] == "enabled" and word.is_plural(words[-2]):
        return _has(words, answer) if not answer else verb_clause("has", *words)
    if words[0].startswith("no-"):
        return verb_clause("is", _not(answer), word.with_article(" ".join(words)))
    if words[0] in ("no", "not", "non") and len(words) > 1:
        words, answer = words[1:], not answer
    by_verb = _by_auxiliary(words, answer) or _by_verb(words, answer)
    return by_verb or _by_final_participle(words, answer) or _by_quality(words, answer)


def _not(answer: bool) -> str:
    return "" if answer else "not"


def _by_auxiliary(words: Words, answer: bool) -> Clause | None:
    """`isActive`, `canDrive`, `hasLift`, `doesNotShip`."""
    first, *rest = words
    if not rest:
        return None
    if first in BE:
        is_noun = word.is_noun(rest[-1]) and is_count_noun(rest[-1]) and not set(rest) & {*PREPOSITIONS, *DETERMINERS}
        is_noun &= not (rest[-1].endswith("ing") or (rest[0].endswith("ing") and not word.is_noun(rest[0])))
        return verb_clause(first, _not(answer), word.with_article(" ".join(rest)) if is_noun else " ".join(rest))
    if first in MODALS:
        return (
            verb_clause("cannot", *rest) if first == "can" and not answer else verb_clause(first, _not(answer), *rest)
        )
    if first == "has":
        is_perfect = rest[0] == "been" or (word.is_past(rest[0]) and (len(rest) == 1 or rest[0] in word.TAKE_OBJECTS))
        return verb_clause("has", _not(answer), *rest) if is_perfect else _has(rest, answer)
    if first == "does":
        is_negative = rest[0] == "not"
        verb, *after = rest[is_negative:] or rest
        return verb_clause(f"does not {verb}" if is_negative == answer else word.plural(verb), *after)
    return None


def _by_verb(words: Words, answer: bool) -> Clause | None:
    """`containsNuts`, `allowPets`, `passedInspection`."""
    first, *rest = words
    is_present = word.is_present_verb(first) or (word.may_be_present_verb(first) and {*rest[:1]} & PREPOSITIONS)
    if (is_present and not (_ends_in_participle(words) and word.is_noun(first))) or (word.is_bare_verb(first) and rest):
        lemma, what = word.verb_lemma(first), " ".join(rest)
        is_thing = rest and word.is_noun(rest[-1]) and is_count_noun(rest[-1]) and not set(rest) & PREPOSITIONS
        what = indefinite(rest) if is_thing and not what.endswith("ing") and lemma != "contain" else what
        return verb_clause((first if is_present else word.plural(first)) if answer else f"does not {lemma}", what)
    if rest and word.is_past(first) and (first in word.TAKE_OBJECTS or first in word.INTRANSITIVE):
        return verb_clause(first if answer else f"did not {word.verb_lemma(first)}", *rest)
    return None


def _ends_in_participle(words: Words) -> bool:
    return len(words) > 1 and (word.is_past(words[-1]) or words[-1] in {*_CIRCUMSTANCES, "necessary"})


def _by_final_participle(words: Words, answer: bool) -> Clause | None:
    """`petsAllowed`, `backupCompleted`: a sentence about the noun, and not about the subject."""
    *nouns, last = words
    if (
        not _ends_in_participle(words)
        or last in _PREDICATIVE
        or word.is_adverb(nouns[0])
        or {*nouns[1:]} & PREPOSITIONS
    ):
        return None
    is_event, topic = last in word.EVENTS or last in _OUTCOMES, " ".join(nouns)
    be = (("is", "are"), ("was", "were"))[is_event][word.is_plural(nouns[-1])]
    if word.is_noun(nouns[-1]) and is_count_noun(nouns[-1]) and not topic.endswith(("ing", "data")):
        topic = f"the {topic}" if is_event else word.with_article(topic)
    preposition = _PREPOSITION_AFTER.get(last, "for")
    return Clause("sentence", " ".join(filter(None, [topic, be, _not(answer), last, preposition, "{subject}"])))


def _by_quality(words: Words, answer: bool) -> Clause:
    """`dishwasher safe`, `in stock` and `member` say what the subject is. Any other noun says what it has."""
    first, last = words[0], words[-1]
    describes = (
        word.is_adjective(last) or word.is_past(last) or first in PREPOSITIONS or last.startswith(("non-", "on-"))
    )
    leads = {*words[1:2]} & PREPOSITIONS and (word.is_adjective(first) or word.is_past(first))
    if describes or leads or last in ("only", "full-time", "part-time"):
        is_event = len(words) == 1 and last in word.EVENTS and last != "verified"
        return verb_clause("was" if is_event else "is", _not(answer), *words)
    if last in word.ROLES:
        return verb_clause("is", _not(answer), word.with_article(" ".join(words)))
    return _has(words, answer)


def _has(words: Words, answer: bool) -> Clause:
    bare = words[1:] if words[0] in DETERMINERS and len(words) > 1 else words
    is_mass = bare[-1].endswith("ing") or not bare[-1].islower()
    return verb_clause("has", (" ".join(words) if is_mass else indefinite(words)) if answer else f"no {' '.join(bare)}")
