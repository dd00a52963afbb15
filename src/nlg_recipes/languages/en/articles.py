"""The article that a value needs in a sentence, which data leaves out."""

import re
from functools import lru_cache

from nlg_recipes.languages.en import word_classes as word
from nlg_recipes.languages.en.lexicon import mapping, word_list
from nlg_recipes.languages.en.phrases import head_noun, is_count_noun
from nlg_recipes.languages.en.referents import is_common_phrase, is_label, is_pair, is_team

_DEFINITE_NAMES = re.compile(rf"(?:{'|'.join(sorted(word_list('nouns.definite_names')))}|River [A-Z]\w+)(?: \(.*)?")
_QUALIFICATION = re.compile(r"(?:[Bb]achelor|[Mm]aster|[Aa]ssociate)'s(?: degree)?(?: in .*)?|driver's licen[cs]e")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th) ")
_INSTITUTIONS = word_list("nouns.institutions", "nouns.definite_places")
_INSTITUTIONS_BEFORE_OF = _INSTITUTIONS | word_list("nouns.institutions_before_of")
_ARTEFACTS = word_list("nouns.artefacts")
_SURNAMES = word_list("nouns.surnames")
_UNIQUE = word_list("adjectives.unique")
_ONE_OF_A_KIND = word_list("nouns.one_of_a_kind")
_GENERAL = word_list("nouns.general")
_STANDARDS = word_list("nouns.standards")
_YEARLY = word_list("nouns.yearly")
_DESCRIBED = word_list("nouns.described")
_HAPPENINGS = word_list("nouns.happenings")
_COLOURS = word_list("adjectives.colours")
_MADE_OR_RUN = _ARTEFACTS | _INSTITUTIONS | word.PLACES
_OWNERS = word.PEOPLE | _ONE_OF_A_KIND
_UNITS = mapping("predicates.units")
# Of fields, diseases and chemicals.
GENERAL_ENDINGS = ("ism", "ology", "itis", "osis", "ics", "ium", "ine", "ide", "ol")
_NO_ARTICLE = word.DETERMINERS | word.PREPOSITIONS | word.word_set("not one two three four five our my your very too")


@lru_cache(maxsize=16384)
def as_subject(name: str) -> str:
    """`the north greenhouse`, `the HALCYON-3 trial`, but `invoice 2291` and `asthma`."""
    words = name.split()
    is_account = len(words) == 2 and words[0] in ("User", "Account", "Host", "Server", "Branch", "Package", "Table")
    if _is_determined(name) or (_is_labelled(words) and not _is_dated_law(words)):
        return name
    if is_account and not word.is_known(words[1]):
        return name
    if _is_definite_name(name):
        return f"the {name}"
    noun = head_noun(words)
    if (
        not is_common_phrase(name)
        or not noun.replace("-", "").isalpha()
        or not _takes_the(noun.lower(), len(words) > 1)
    ):
        return name
    return f"the {name[0].lower()}{name[1:]}" if _has_sentence_case(words) else f"the {name}"


def _has_sentence_case(words: list[str]) -> bool:
    """`Dusky reed frog` has a capital only as a heading does, where `Greek yogurt` keeps its own."""
    first = words[0].lower()
    is_plain = first.endswith(("y", "ed", "en", "ern", "common", "lesser", "greater")) and word.is_known(first)
    is_describing = len(words) > 2 and is_plain and (word.may_be_adjective(first) or word.is_past(first))
    # Before a noun for something that is made or run, an ordinary word may be its brand: `Amber kettle`.
    may_be_brand = words[-1] in _MADE_OR_RUN
    is_ordinary = (word.is_listed_noun(first) or first in _COLOURS) and not may_be_brand
    return words[0].istitle() and " ".join(words[1:]).islower() and (is_describing or is_ordinary)


def is_countable_class(name: str) -> bool:
    """Whether a value is a common noun that takes `a`: `terraced house`, but not `parental leave`."""
    words = name.split()
    is_plain = bool(re.fullmatch(r"[a-z][a-z -]*", name)) and not {*words} & {"and", "or", *_NO_ARTICLE}
    is_general = words[-1] in _GENERAL and not (len(words) > 1 and words[-1] in word.PLACES)  # `primary school`
    return is_plain and word.needs_article(words[-1]) and not is_general


def _takes_the(noun: str, is_modified: bool) -> bool:
    """A count noun must, and most others can. `the` is the smaller fault where it is not needed."""
    if word.needs_article(noun):
        return word.is_known(noun) or is_modified  # `gridlark` may be a program's name
    if not word.is_known(noun) and noun.endswith(("ctor", "ator", "tion", "ment", "uder", "izer", "iser")):
        return True
    is_general = noun in _GENERAL or noun.endswith(GENERAL_ENDINGS)
    is_one = word.is_noun(noun) and is_count_noun(noun)
    return not is_general and (is_one or is_modified)


@lru_cache(maxsize=16384)
def as_object(name: str, is_class: bool = False) -> str:
    """`an expired certificate`, `the Finance team`. A class stays bare, as in `its type is sedan`."""
    words = name.split()
    is_for_group = words[0] in ("children's", "men's", "women's") and word.needs_article(words[-1])
    if _QUALIFICATION.fullmatch(name) or (is_for_group and not is_class):
        return word.with_article(name)
    if not is_class and _is_particular(words):
        return f"the {name}"
    if _is_determined(name) or _is_labelled(words) or _is_definite_name(name):
        return _the(name, not _is_determined(name) and _is_definite_name(name))
    noun = head_noun(words)
    is_list = "," in name or bool({"and", "or"} & {*words})
    has_verb = word.is_bare_verb(words[0]) or bool({*words[1:2]} & word.DETERMINERS)
    if is_class or is_list or has_verb or not noun.islower() or _is_amount(name):
        return name
    if name in _GENERAL or (noun in _GENERAL and words[0] in ("chronic", "acute", "recurrent")):
        return name
    if noun in _STANDARDS and len(words) == 2 and words[0][0].isupper():
        return f"the {name}"
    is_described = word.is_adjective(words[0]) or noun in word.PEOPLE  # `a new kitchen`, `a repeat customer`
    is_known = noun in _ONE_OF_A_KIND and (len(words) == 1 or not is_described)
    if noun == "degree" and len(words) > 1:  # `upper` and `first` grade it
        return word.with_article(name)
    if is_known or (len(words) > 1 and words[0] in _UNIQUE and word.needs_article(noun) and noun not in word.TIMES):
        return f"the {name}"
    if not word.needs_article(noun) or words[0] in _UNIQUE:  # `last month`, `fourth`
        return name
    # `the Grenoble depot` and `the 9th century`, but `a Bosch motor`
    is_named = not words[0].islower() and (noun in word.PLACES or noun in _INSTITUTIONS)
    return f"the {name}" if is_named or _ORDINAL.match(name) else word.with_article(name)


def _is_particular(words: list[str]) -> bool:
    """`the student's home`, `the driver of the van`, `the autumn term`."""
    has_owner = words[0].endswith("'s") and words[0][:-2] in _OWNERS
    is_term = words[0] in ("spring", "summer", "autumn", "fall") and words[1:] in (["semester"], ["term"])
    return has_owner or is_term or (words[1:3] == ["of", "the"] and word.needs_article(words[0]))


def as_class(kind: str) -> str:
    """`a film`, for the class `Film`."""
    words = kind.split()
    if len(words) == 1:
        words = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", kind).split()
    if all(part.istitle() and word.is_known(part.lower()) for part in words):
        words = [part.lower() for part in words]
    is_bare = words[0].lower() in word.DETERMINERS or word.is_plural(head_noun(words).lower())
    return " ".join(words) if is_bare else word.with_article(" ".join(words))


def _the(name: str, needs_it: bool) -> str:
    return f"the {name}" if needs_it else name


def _is_determined(name: str) -> bool:
    words = name.split()
    has_owner = re.search(r"(?<!Women)(?<!Men)(?<!Children)(?<!People)['’]s\b", " ".join(words[:2]))
    is_priced = re.fullmatch(r"[$£€][\d.,]+ (?:[a-z]+ )?(?:voucher|coupon|card|fee|fine|deposit|refund|discount)", name)
    return words[0].lower() in _NO_ARTICLE or bool(has_owner) or not (name[0].isalnum() or is_priced)


def _is_amount(name: str) -> bool:
    """`3 day`, but not `2019 hatchback`."""
    is_year = re.match(r"(?:19|20)\d\d [a-z]", name) and name.split()[-1] not in _UNITS
    is_modifier = re.match(r"\d+-[a-z]+ [a-z]", name)  # `2-year warranty`
    return name[0].isdigit() and not is_year and not is_modifier and not _ORDINAL.match(name)


def _is_labelled(words: list[str]) -> bool:
    """`invoice 2291` and `Zone C` are names, where `card ending 4417` describes."""
    return len(words) > 1 and is_label(words[-1]) and not {*words} & {"ending", *word.PREPOSITIONS}


def _is_dated_law(words: list[str]) -> bool:
    return len(words) > 2 and words[-2] in ("Act", "Bill", "Regulations") and bool(re.fullmatch(r"\d{4}", words[-1]))


def _is_described(words: list[str]) -> bool:
    """`the Inventory Service` and `the Kastell Congress Centre` say what they are, where `Tallow Hall` does not."""
    *_, before, last = words
    if last in ("Hall", "Building", "Stage", "Wing", "Entrance"):
        return len(words) == 2 and before in ("Main", "Great", "East", "West", "North", "South")
    if last in ("Final", "Semi-Final"):
        return before in ("Cup", "Trophy", "League", "Championship")
    if last in ("Bill", "Bond", "Club", "Run", "Shelter", "Trek", "Walk"):
        return len(words) > 2 and word.is_known(before.lower())
    is_named = all(part[0].isupper() for part in words) and not word.is_plural(last.lower())
    return is_named and last.lower() in _DESCRIBED and word.is_known(before.lower())


def _is_definite_name(name: str) -> bool:
    """`the Netherlands`, `the Lantern Prize`, `the Bank of Sarn`, `the flag of Vermont`."""
    words = name.split()
    head = head_noun(words)
    if _DEFINITE_NAMES.fullmatch(name) or len(words) == 1:
        return bool(_DEFINITE_NAMES.fullmatch(name))
    if re.match(r"(?:1[89]|20)\d\d(?:[-–/]\d+)? ", name) and head.lower() in _YEARLY:
        return True
    if words[words.index(head) + 1 :][:1] == ["of"]:
        is_described = words[0].islower() and word.is_noun(head) and words[-1][0].isupper()
        return is_described or (head.istitle() and head.lower() in _INSTITUTIONS_BEFORE_OF)
    if head == words[0] and head.lower() in _HAPPENINGS and words[1] in ("in", "at"):
        return True
    if is_team(name) or is_pair(name) or _is_dated_law(words) or _is_described(words):
        return True
    if len(words) == 2 and head.lower() in _SURNAMES:
        return False
    # `Night Train` may be a title, which an article would change.
    is_product = head.lower() in _ARTEFACTS and (len(words) > 2 or not word.is_known(words[0].lower()))
    is_product = is_product and not {*words} & {"&", "to"}  # a shop or a title
    return head.istitle() and not words[0].islower() and (head.lower() in _INSTITUTIONS or is_product)
