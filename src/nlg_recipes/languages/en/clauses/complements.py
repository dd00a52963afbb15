"""Where the object goes after a verb or an adjective, and the small words that lead to it."""

from nlg_recipes.languages.en import word_classes as word
from nlg_recipes.languages.en.clauses.shapes import Shape
from nlg_recipes.languages.en.lexicon import word_list
from nlg_recipes.languages.en.phrases import (
    Words,
    indefinite,
    with_articles,
)
from nlg_recipes.languages.en.word_classes import (
    BE,
    CONDITIONS,
    DETERMINERS,
    MEASURES,
    MODALS,
    PARTICLES,
    PREPOSITIONS,
)

_WITH_PARTICLES = word_list("verbs.with_particles")


def completed(words: Words, shape: Shape) -> str:
    """A verb's words with the object after them. A noun at their end says what the object is."""
    last, said = words[-1], with_articles(words)
    ends_in_particle = len(words) > 1 and (last in PARTICLES or " ".join(words[-2:]) in _WITH_PARTICLES)
    if shape.time and ends_in_particle:
        return f"{said} {shape.time} {{object}}"
    if shape.time and last in ("planned", "scheduled"):
        return f"{said} for {{object}}"
    if last in PREPOSITIONS or last in CONDITIONS:
        return f"{said.removesuffix(last)}{shape.preposition(last)} {{object}}"
    end = max(place for place in range(len(words)) if not place or _leads_noun(words, place)) + 1
    if words[end:] and not shape.is_manner and not word.is_manner(last):
        return _with_noun(words[:end], words[end:], shape)
    return f"{said} {shape.time} {{object}}" if shape.time else f"{said} {{object}}"


def _leads_noun(words: Words, place: int) -> bool:
    part, before = words[place], words[place - 1]
    is_verb = before in {*MODALS, *BE, "not", "be", "been"} or (place == 1 and word.is_adverb(before))
    is_infinitive = before == "to" and word.may_be_bare_verb(part) and not word.is_listed_noun(part)
    # The `of` in `part of series` leads to the noun. That in `has language of work` is inside it.
    governs = (
        part != "of"
        or before == "out"
        or before.split()[-1] in word.ROLES
        or word.is_past(before)
        or word.is_adjective(before)
    )
    return is_verb or is_infinitive or (part in PREPOSITIONS and governs) or part in DETERMINERS or part in PARTICLES


def _with_noun(lead: Words, noun: Words, shape: Shape) -> str:
    """`uses the cartridge TN-48`, `listens on port 443`, `adds 60 cards`, `left office in 2020`."""
    verb, last = with_articles(lead), noun[-1]
    if lead[-1] == "per" and len(lead) > 1:
        return " ".join([with_articles(lead[:-1]), "{object} per", *noun])
    if shape.amount and word.is_plural(last):
        return " ".join([verb, "{object}", *noun])
    if shape.time and last in word.TIMES:
        return completed([*lead, *noun[:-1]], shape)
    if shape.is_date or (shape.time and last not in word.LABELS and last not in MEASURES):
        return f"{with_articles([*lead, *noun])} {shape.time} {{object}}"
    if last in word.LABELS and not shape.has_unit and (shape.is_number or last in ("version", "release")):
        return " ".join([verb, *noun, "{object}"])
    if shape.is_duration and lead[-1] in ("after", "before") and len(lead) > 1:  # `discard after opening`
        return " ".join([with_articles(lead[:-1]), "{object}", lead[-1], *noun])
    if shape.is_number and last in MEASURES:
        return f"{verb} {indefinite(noun)} of {{object}}"
    if shape.is_number:
        return " ".join([verb, "{object} of" if shape.has_unit else "{object}", *noun])
    return " ".join([verb, *([] if lead[-1] in DETERMINERS or last.istitle() else ["the"]), *noun, "{object}"])
