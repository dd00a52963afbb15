"""Predicates whose wording depends on what the subject's name says that it is."""

import re

from nlg_recipes.languages.en import word_classes as word
from nlg_recipes.languages.en.articles import is_countable_class
from nlg_recipes.languages.en.phrases import Words, verb_clause
from nlg_recipes.languages.en.referents import name_head
from nlg_recipes.triples.facts import Clause
from nlg_recipes.triples.values import Value

# The names of these show what they are without the noun itself.
_NAMED_LIKE = {
    "property": re.compile(r"\d{1,3}[A-Za-z]? [A-Z]|(?:Flat|Apartment|Villa) |.* (?:Cottage|House)$"),
    "vessel": re.compile(r"(?:MV|MS|SS|RV|HMS|USS) "),
}
_STAYS = ("admission", "stay", "visit", "encounter", "episode")
_PATIENTS_DATES = {
    "admitted": "admission",
    "admission": "admission",
    "discharged": "discharge",
    "discharge": "discharge",
}


def by_subject(subject: str, words: Words, value: Value) -> Clause | None:
    """An account's `account type` is what it is, where an order's `payment type` is not."""
    head, noun = name_head(subject), " ".join(words[:-1])
    if head in _STAYS and value.date and words[0] in _PATIENTS_DATES and {*words[1:]} <= {"on", "at", "date"}:
        return Clause("attribute", f"{_PATIENTS_DATES[words[0]]} date")  # it is the patient who `was admitted`
    if words[-1] not in ("type", "kind") or value.kind != "name" or not is_countable_class(value.text):
        return None
    is_named_so = bool(noun in _NAMED_LIKE and _NAMED_LIKE[noun].match(subject))
    # Nothing in `Tate Modern` says that it is something else, but `Policy 3 | type | car` is no car.
    is_bare_name = not re.search(r"\d", subject) and (" " not in subject or not word.needs_article(head))
    is_place = head in word.PLACES and value.text.split()[-1] in word.PLACES
    is_named_so = is_named_so or (
        not noun and (is_place or (is_bare_name and not subject.isupper() and head not in word.MASSES))
    )
    return verb_clause("is {a}") if is_named_so or (noun in ("", head) and value.text.endswith(f" {head}")) else None
