"""Choosing the clause for any predicate, by its words and the shape of its value."""

from functools import lru_cache

from nlg_recipes.languages.en import word_classes as word
from nlg_recipes.languages.en.answers import yes_or_no
from nlg_recipes.languages.en.lexicon import mapping, wordings
from nlg_recipes.languages.en.noun_clauses import by_final_preposition, by_noun
from nlg_recipes.languages.en.phrases import Words, indefinite, is_noun_phrase, verb_clause
from nlg_recipes.languages.en.predicates import Predicate
from nlg_recipes.languages.en.shapes import Shape, shape_of
from nlg_recipes.languages.en.verb_clauses import by_inner_verb, by_verb, completed, past
from nlg_recipes.languages.en.word_classes import BE, DETERMINERS, PREPOSITIONS
from nlg_recipes.triples.facts import Clause
from nlg_recipes.triples.values import Value

_NAMES = wordings("relations.names")
_NAMES_OF_PEOPLE = wordings("relations.names_of_people")
_NAMES_OF_PLACES = wordings("relations.names_of_places")
_QUANTITIES = wordings("relations.quantities")
_COUNTS = wordings("relations.counts")
_DATES = wordings("relations.dates")
_HAPPENINGS = mapping("verbs.happenings")
_DATE_WORDS = word.word_set("date year")
_OPEN_FIELDS = word.word_set("from to before after during per on up")
_NOT_KNOWN = word.word_set("unknown none tbd tba unspecified")


def clause_of(subject: str, predicate: Predicate, value: Value) -> tuple[Clause, Value] | None:
    """A fact's clause, and its value as the clause takes it. None if the value says nothing."""
    if value.kind in ("yes", "no"):
        return yes_or_no(predicate.words, value.kind == "yes"), value
    clause, lower = clause_for(predicate.words, shape_of(value, subject)), value.text.lower()
    if lower == "none" and clause.form == "attribute":
        return verb_clause("has no", clause.pattern), Value("no", value.text)
    if lower in _NOT_KNOWN and clause.form != "attribute":  # or someone `died on unknown`
        return None
    if value.unit.strip().lower() == predicate.text:  # `calories: 240 calories`
        return verb_clause("has {object}"), value
    named_twice = f" the {predicate.words[-1]} {{object}}"  # `is part of the war War of the Straits`
    if clause.pattern.endswith(named_twice) and predicate.words[-1] in lower.split():
        return verb_clause(clause.pattern.removesuffix(named_twice), "{object}")._replace(form=clause.form), value
    return clause, value


def users_clause(pattern: str) -> Clause:
    rest = pattern.removeprefix("{subject} ")
    return Clause("sentence", pattern, True) if "{subject}" in rest else Clause("verb", rest, True)


def names_class(predicate: str) -> bool:
    return "{a}" in _NAMES.get(predicate, "")


@lru_cache(maxsize=16384)
def clause_for(words: tuple[str, ...], shape: Shape) -> Clause:
    rules = (
        _by_lexicon,
        _by_happening,
        _by_be,
        _by_have,
        by_verb,
        _by_description,
        by_inner_verb,
        by_final_preposition,
    )
    return next(filter(None, (rule(words, shape) for rule in rules)), None) or by_noun(words, shape)


def _by_lexicon(words: Words, shape: Shape) -> Clause | None:
    if shape.is_number or shape.time:
        tables = [_DATES] * bool(shape.time) + [_COUNTS] * bool(shape.amount) + [_QUANTITIES] * shape.has_unit
    else:
        is_thing = shape.subject in ("place", "thing")
        tables = [_NAMES] + [_NAMES_OF_PEOPLE] * (not is_thing) + [_NAMES_OF_PLACES] * (shape.subject == "place")
    text = " ".join(words).replace(",", "")
    wording = next((table[text] for table in tables if text in table), None)
    return verb_clause(wording.replace("{in}", shape.time or shape.place)) if wording else None


def _by_happening(words: Words, shape: Shape) -> Clause | None:
    """`was completed`, for `completion date`, `date of completion` or `year completed`."""
    rest = [part for part in words if part not in _DATE_WORDS and part != "of"]
    if not shape.is_past or not rest or (len(rest) == len(words) and words[0] != "inception"):
        return None
    if len(rest) == 1 and rest[0] in _HAPPENINGS:
        return verb_clause(_HAPPENINGS[rest[0]], shape.time, "{object}")
    is_verb = rest[-1] in word.EVENTS or (word.is_past(rest[-1]) and words[0] in _DATE_WORDS)  # not `estimated date`
    return verb_clause(past(rest, shape)) if is_verb and all(map(word.is_adverb, rest[:-1])) else None


def _by_be(words: Words, shape: Shape) -> Clause | None:
    be, *rest = words
    if be not in BE or not rest:
        return None
    if rest[0] in DETERMINERS or word.is_past(rest[0]) or rest[0].endswith("ing") or word.is_adverb(rest[0]):
        return verb_clause(completed(words, shape))
    said = _by_description(rest, shape) or by_final_preposition(rest, shape)
    if said and said.pattern.startswith("is "):
        return verb_clause(be, said.pattern.removeprefix("is "))
    return verb_clause(be, indefinite(rest), "{object}") if rest[-1] in PREPOSITIONS else by_noun(rest, shape)


def _by_have(words: Words, shape: Shape) -> Clause | None:
    have, *rest = words
    if have not in ("has", "had") or not rest:
        return None
    if rest[0] == "to" and "its" in rest:  # `has to its north`
        return verb_clause(have, "{object}", *rest)
    is_perfect = rest[0] == "been" or (word.is_past(rest[0]) and (len(rest) == 1 or rest[1] in PREPOSITIONS))
    if is_perfect or rest[0] in PREPOSITIONS or rest[-1] in PREPOSITIONS:
        return verb_clause(completed(words, shape))
    return by_noun(rest[1:] if rest[0] in DETERMINERS and rest[1:] else rest, shape)


def _by_description(words: Words, shape: Shape) -> Clause | None:
    """What follows `is`: `upstream of`, `in force until`, `member of political party`."""
    first, last = words[0], words[-1]
    if not _describes(words, shape):
        return None
    if first in word.ROLES and first != "part" and not word.is_adjective(first):
        words = [word.with_article(first), *words[1:]]
    be = "has been" if last == "since" else "was" if last == "until" and shape.is_past else "is"
    return verb_clause(be, "the" if first == "subject" and last == "of" else None, completed(words, shape))


def _describes(words: Words, shape: Shape) -> bool:
    first, last = words[0], words[-1]
    if len(words) == 1:
        return first in PREPOSITIONS or (word.is_adjective(first) and shape.is_date)
    if last in ("if", "when", "unless"):
        return len(words) == 2 and (word.may_be_adjective(first) or word.is_past(first))
    if last in PREPOSITIONS:
        before = words[-2]
        is_named = before in word.COUNTED | word.ROLES | word.MASSES or last in ("of", "by")
        is_quality = word.is_adjective(before) or before == "part" or (word.may_be_adjective(before) and not is_named)
        is_modified = len(words) > 2 and word.is_noun(words[-3]) and not word.is_adjective(words[-3])
        is_ongoing = len(words) == 2 and before.endswith("ing") and before not in word.COUNTED | word.MEASURES
        leads = first in PREPOSITIONS or (word.is_adjective(first) and words[1] in PREPOSITIONS)
        return leads or is_ongoing or (is_quality and not is_modified and before not in word.MEASURES)
    if shape.is_number and not shape.time and last not in word.LABELS:
        return False
    if (
        not is_noun_phrase(words)
        and len(words) == 2
        and first in PREPOSITIONS
        and word.is_noun(last)
        and not shape.time
    ):
        return False
    if first in PREPOSITIONS:  # `in gene`, where `from station` names a field
        return first not in _OPEN_FIELDS or not is_noun_phrase(words[1:])
    is_quality = word.is_adjective(first) and first not in word.MEASURES | {"next"}
    is_role = first in word.ROLES - {"type", "kind", "version", "source", "form", "species"} and words[1] == "of"
    return len(words) > 2 and words[1] in PREPOSITIONS and (is_quality or is_role)
