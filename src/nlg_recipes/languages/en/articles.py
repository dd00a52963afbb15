"""The article that a value needs in a sentence, which data leaves out."""

import re

from nlg_recipes.languages.en import word_classes as word
from nlg_recipes.languages.en.phrases import head_noun
from nlg_recipes.languages.en.relations import THING_NOUNS
from nlg_recipes.triples.facts import Fact

_COUNTRIES = re.compile(
    r"(United (States|Kingdom|Nations|Arab Emirates)|Netherlands|Philippines|Bahamas|Maldives)( .*)?|USA?|UK|EU"
)
# A name of several words takes `the` if one of these is its head, as in `Shire River`.
_HEADS = word.word_set(
    """Academy Agency Alliance Army Assembly Association Award Basin Bureau Canal Census Championship Commission
    Committee Confederation Congress Convention Council Cup Desert Dictionary Dynasty Emirate Empire Encyclopedia
    Exchange Federation Festival Force Foundation Gallery Gazette Government Institute Islands League Library Medal
    Ministry Movement Museum Navy Ocean Orchestra Organisation Organization Parliament Party Peninsula Prize Registry
    Republic Revolution River Sea Senate Society Sultanate Union Valley War"""
)
# These take it only before `of`: `the University of Oslo`, but `Oslo University`.
_HEADS_BEFORE_OF = _HEADS | word.word_set(
    """Battle Bay Board Cabinet Cathedral Chamber Church City Coat College Constitution County Court Crown Department
    Diocese District Duchy Faculty Flag Gulf History House Isle Journal Kingdom Office Order Palace Peace Port
    Principality Province School Siege State Strait Temple Treaty University"""
)


def named(name: str, is_subject: bool = True) -> str:
    """With the article of `the Netherlands`, or of a subject such as `the HALCYON-3 trial`."""
    words = name.split()
    if words[0].lower() in word.DETERMINERS or re.search(r"['’]s\b", " ".join(words[:2])) or not name[0].isalnum():
        return name
    head = head_noun(words)
    has_of = words[words.index(head) + 1 :][:1] == ["of"]
    is_institution = len(words) > 1 and words[0][0].isupper() and head in (_HEADS_BEFORE_OF if has_of else _HEADS)
    is_described = has_of and words[0].islower() and word.is_noun(head) and words[-1][0].isupper()  # flag of Vermont
    ends_in_noun = is_subject and len(words) > 1 and not words[0].islower() and word.is_noun(words[-1])
    # A capital on a common word may only open a phrase, as in `Hard drive`.
    ends_in_noun &= not (words[0].istitle() and word.is_known(words[0].lower())) or words[-1] in THING_NOUNS
    needs_it = is_institution or is_described or (ends_in_noun and not re.search(r"['’]s\b", name))
    return f"the {name}" if needs_it or _COUNTRIES.fullmatch(name) else name


def counted(fact: Fact) -> str:
    """The object with any article that it needs: `an expired certificate`."""
    words, definite = fact.object.split(), named(fact.object, is_subject=False)
    is_common = fact.value.kind == "name" and len(words[0]) > 1 and words[0].isalpha() and words[0].islower()
    is_one = (
        "," not in fact.object and not {"and", "or"} & set(words) and (len(words) > 1 or fact.clause.form == "verb")
    )
    is_bare = definite == fact.object and words[0] not in {*word.DETERMINERS, *word.PREPOSITIONS, "not"}
    if is_common and is_one and is_bare and not fact.clause.is_users and word.needs_article(head_noun(words)):
        return word.with_article(fact.object)
    return definite


def classified(kind: str) -> str:
    """`a film`, for the class `Film`."""
    words = kind.split()
    if len(words) == 1:
        words = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", kind).split()
    if all(part.istitle() and word.is_known(part.lower()) for part in words):
        words = [part.lower() for part in words]
    is_bare = words[0].lower() in word.DETERMINERS or word.is_plural(head_noun(words).lower())
    return " ".join(words) if is_bare else word.with_article(" ".join(words))
