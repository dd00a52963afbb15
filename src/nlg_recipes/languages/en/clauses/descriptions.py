"""Predicates that say what the subject is, or has, to its object: `upstreamOf`, `sequelTo`, `partnershipWith`."""

from nlg_recipes.languages.en import word_classes as word
from nlg_recipes.languages.en.clauses.complements import completed
from nlg_recipes.languages.en.clauses.nouns import by_noun
from nlg_recipes.languages.en.clauses.quantities import by_quantity
from nlg_recipes.languages.en.clauses.shapes import Shape
from nlg_recipes.languages.en.lexicon import word_list
from nlg_recipes.languages.en.phrases import (
    Words,
    follows_noun,
    head_noun,
    indefinite,
    is_idiom,
    is_noun_phrase,
    verb_clause,
)
from nlg_recipes.languages.en.word_classes import (
    BE,
    CONDITIONS,
    DETERMINERS,
    MEASURES,
    PREPOSITIONS,
)
from nlg_recipes.triples.facts import Clause

_HELD = word_list("nouns.held")
_HELD_OF = word_list("nouns.held_of")
_OPEN_FIELDS = word.word_set("from to before after during per on up")
_SORTS = word.word_set("type kind version source form species")


def by_be(words: Words, shape: Shape) -> Clause | None:
    be, *rest = words
    if be not in BE or not rest:
        return None
    if rest[0] in DETERMINERS or word.is_past(rest[0]) or rest[0].endswith("ing") or word.is_adverb(rest[0]):
        return verb_clause(completed(words, shape))
    said = by_quality(rest, shape) or by_relation(rest, shape)
    if said and said.pattern.startswith("is "):
        return verb_clause(be, said.pattern.removeprefix("is "))
    if rest[-1] in PREPOSITIONS:
        return verb_clause(be, indefinite(rest), "{object}")
    return by_quantity(rest, shape) or by_noun(rest, shape)


def by_degree(words: Words, shape: Shape) -> Clause | None:
    """`is partly furnished`."""
    is_quality = len(words) == 1 and (word.is_adjective(words[0]) or word.is_past(words[0]))
    is_passive = is_quality and words[0] not in word.INTRANSITIVE
    return verb_clause("is {object}", *words) if shape.is_degree and is_passive else None


def by_quality(words: Words, shape: Shape) -> Clause | None:
    """What follows `is`: `upstream of`, `in force until`, `member of political party`."""
    first, last = words[0], words[-1]
    if not _is_quality(words, shape):
        return None
    if first in word.ROLES and first != "part" and not word.is_adjective(first):
        words = [word.with_article(first), *words[1:]]
    be = "has been" if last == "since" else "was" if last == "until" and shape.is_past else "is"
    return verb_clause(be, "the" if first == "subject" and last == "of" else None, completed(words, shape))


def _is_quality(words: Words, shape: Shape) -> bool:
    first, last = words[0], words[-1]
    if len(words) == 1:
        return first in PREPOSITIONS or (word.is_adjective(first) and shape.is_date)
    if last in CONDITIONS:
        return len(words) == 2 and (word.may_be_adjective(first) or word.is_past(first))
    if last in PREPOSITIONS:
        return first in PREPOSITIONS or all(map(word.is_adverb, words[:-1])) or _has_adjective_before(words)
    if shape.is_number and not shape.time and (shape.has_unit or last not in word.LABELS):
        return False
    if first in PREPOSITIONS:  # `in gene`, where `from station` and `at fault` name fields
        is_field = is_noun_phrase(words[1:]) if first in _OPEN_FIELDS else is_idiom(words) and not shape.time
        return not is_field
    is_adjective = word.is_adjective(first) and first not in MEASURES and first not in ("next", "proof")
    is_role = first in word.ROLES and first not in _SORTS and words[1] == "of"
    return len(words) > 2 and words[1] in PREPOSITIONS and (is_adjective or is_role)


def _has_adjective_before(words: Words) -> bool:
    """`toxic to` and `moving to` do, but not `forms due by` or `backup for`."""
    *_, before, last = words
    may_be_noun = word.is_listed_noun(before) or last in ("of", "by")
    is_adjective = word.is_adjective(before) or before == "part" or (word.may_be_adjective(before) and not may_be_noun)
    follows_a_noun = len(words) > 2 and word.is_noun(words[-3]) and not word.is_adjective(words[-3])
    is_ongoing = len(words) == 2 and before.endswith("ing") and before not in word.COUNTED
    opens = word.is_adjective(words[0]) and words[1] in PREPOSITIONS
    return opens or (before not in MEASURES and (is_ongoing or (is_adjective and not follows_a_noun)))


def by_relation(words: Words, shape: Shape) -> Clause | None:
    """`is the capital of`, `is a sequel to`, `has a partnership with`."""
    *phrase, last = words
    if last not in PREPOSITIONS or not phrase or not is_noun_phrase(phrase) or follows_noun(phrase[-1]):
        return None
    noun, text = head_noun(phrase), " ".join(words)
    is_role = noun in word.ROLES or noun in word.PEOPLE
    if last == "since":
        return verb_clause("has been" if is_role else "has had", indefinite(phrase), "since {object}")
    if shape.is_number and not shape.time and last in ("before", "after") and not shape.is_duration:
        return verb_clause("has", indefinite(phrase), "of {object}", last)  # `awareness before`, beside `after`
    if shape.amount and not shape.time and word.is_plural(noun):  # `votes for`
        return None
    if last == "of" and noun not in _HELD_OF:
        return verb_clause("is", word.with_article(text) if noun in word.ROLES else f"the {text}", "{object}")
    is_subject = (is_role and last != "of") or (last in ("for", "to") and not _is_held(noun))
    be = "is" if is_subject and not shape.is_number and not shape.time and not word.is_plural(noun) else "has"
    return verb_clause(be, indefinite(phrase), shape.preposition(last), "{object}")


def _is_held(noun: str) -> bool:
    """Whether `permit for` is something that the subject has, as `vaccine for` is not."""
    return noun in MEASURES or noun in word.MASSES or noun in _HELD or noun.endswith(("ion", "ing", "ity", "ment"))
