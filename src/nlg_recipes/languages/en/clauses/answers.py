"""The clause of a predicate whose value is yes or no."""

from functools import lru_cache

from nlg_recipes.languages.en import word_classes as word
from nlg_recipes.languages.en.clauses.participles import (
    ACHIEVEMENTS,
    DONE_BY_PEOPLE,
    PRESENT_PASSIVES,
    TAKE_OBJECTS,
    UNDERGONE,
)
from nlg_recipes.languages.en.lexicon import mapping, word_list, wordings
from nlg_recipes.languages.en.phrases import (
    Words,
    has_pronoun,
    head_noun,
    is_count_noun,
    is_noun_phrase,
    owned_clause,
    qualified,
    qualifier,
    verb_clause,
    with_articles,
)
from nlg_recipes.languages.en.word_classes import BE, DETERMINERS, MODALS, PREPOSITIONS
from nlg_recipes.triples.facts import Clause

_POLICIES = mapping("verbs.policies")
_COMPOUNDING = word_list("verbs.compounding")
_COMPOUNDS = word_list("adjectives.compounds")
_AFTER_NOUNS = word_list("adjectives.after_nouns")
_DOCUMENTS = word_list("nouns.acronyms_counted")
_CLASSES = word_list("nouns.classes")
_SERVICES = word_list("nouns.services")
_WORDINGS = wordings("relations.answers")
_DONE_TO_THINGS = word.word_set("agreed appealed applied reported returned served")
_DONE_ALONE = word.word_set("ordered renewed scored signed submitted")
_HOW = word.word_set("offline online well unaided alone flat late early unattended unsupervised fast standalone")
_PAPERS = word.word_set("offer quote bid invitation application proposal claim order notice summons paper request")
_FEATURES = word_list("nouns.features")
_UNCLEAR = word_list("nouns.unclear_flags")
_PARTS = word.word_set("accessory component element feature ingredient part")
_TAKE_STATES = word.word_set("declared delivered kept presumed reported served shipped sold stored supplied")
_PRESENT = word.word_set("available enabled installed fitted present attached detected activated")


@lru_cache(maxsize=16384)
def yes_or_no(words: tuple[str, ...], answer: bool, is_person: bool | None, can_act: bool) -> Clause:
    """`is_person` is what the subject's name suggests, and None where it suggests nothing."""
    words = words[:-1] if words[-1] == "flag" and len(words) > 1 else words
    if words[0] in ("no", "not", "non") and len(words) > 1:
        words, answer = words[1:], not answer
    if said := _by_wording(words, answer) or _by_subject(words, answer, is_person, can_act):
        return said
    rules = (
        _by_auxiliary,
        _by_feature,
        _by_time,
        _by_adverb,
        _by_policy,
        _by_instruction,
        _by_present,
        _by_past,
        _by_quality,
        _by_statement,
    )
    said = next(filter(None, (rule(words, answer) for rule in rules)), None) or _by_noun(words, answer, is_person)
    return said if said and not has_pronoun(words) else _marked(words, answer)


def _by_wording(words: Words, answer: bool) -> Clause | None:
    verb, _, rest = _WORDINGS.get(" ".join(words), "").partition(" ")
    return verb_clause(verb, _not(answer), rest) if verb else None


def _by_subject(words: Words, answer: bool, is_person: bool | None, can_act: bool) -> Clause | None:
    """A firm `has appealed`, but a case `was appealed`."""
    if {*words} & {"anyone", "someone", "anything", "than"}:
        return _marked(words, answer)
    if len(words) == 1 and words[0] in _DONE_TO_THINGS and not can_act:
        return verb_clause("was", _not(answer), *words)
    if words[0] == "own" or words[0].endswith("'s") or " ".join(words) in _UNCLEAR:
        return _marked(words, answer)
    if is_person is False and len(words) == 1 and words[0] in ("resident", "student", "adult", "child", "visitor"):
        return _marked(words, answer)  # a permit is for a resident, and is none
    if is_person and len(words) == 1 and words[0] in DONE_BY_PEOPLE | _DONE_ALONE:
        return verb_clause("has", _not(answer), *words)
    if is_person and len(words) == 1 and words[0] in ("accepted", "declined", "cancelled", "canceled", "visited"):
        return _marked(words, answer)  # an applicant may accept or be accepted
    if is_person and words[-1] in ("minor", "senior", "junior") and {*words[:-1]} <= {"is", "a"}:
        return verb_clause("is", _not(answer), "a", words[-1])
    return None


def _by_feature(words: Words, answer: bool) -> Clause | None:
    """`autoShutOff` and `keepWarmFunction` are things to have, though they open as verbs do."""
    first, last = words[0], words[-1]
    if first.startswith("auto-") and len(words) == 1 and word.verb_lemma(first[5:]) in ("renew", "update", "scale"):
        return None if word.is_past(first[5:]) else _does(word.verb_lemma(first[5:]), answer, ["automatically"])
    is_automatic = first.partition("-")[0] == "auto" and not last.endswith("ed") and not _is_said_of_noun(last)
    if is_automatic and not {*words} & _POLICIES.keys():
        return verb_clause("has", "" if answer else "no", *words)
    if len(words) == 2 and last in ("back", "through") and word.may_be_bare_verb(first) and not word.is_past(first):
        return verb_clause("has", "" if answer else "no", f"{first}-{last}")
    is_bare_order = first.startswith("self-") and len(words) == 1 and first[5:] in ("clean", "empty", "close", "lock")
    is_bare_order |= len(words) == 2 and last in ("anytime", "later", "now") and word.may_be_bare_verb(first)
    if is_bare_order or (last == "only" and len(words) > 2 and word.needs_article(words[-2])):
        return _marked(words, answer)
    opens_with_order = word.may_be_bare_verb(first) and first not in {*_POLICIES.values(), "enable", "show"}
    if len(words) == 3 and last in _FEATURES and opens_with_order and words[1] not in PREPOSITIONS:
        return _by_have("has", [f"{first}-{words[1]}", last], answer)
    return None


def _by_time(words: Words, answer: bool) -> Clause | None:
    """`stillProducing`, `promotedLastSeason`."""
    first, *rest = words
    if first == "still" and rest and (rest[0].endswith("ing") or _by_quality(rest, answer)):
        return verb_clause("is still" if answer else "is no longer", with_articles(rest))
    if len(rest) == 2 and rest[0] in ("last", "this") and rest[1] in word.TIMES and first in word.EVENTS:
        return None if first in word.INTRANSITIVE else verb_clause("was", _not(answer), *words)
    return None


def _by_adverb(words: Words, answer: bool) -> Clause | None:
    """`worksOffline` and `freezesWell` open with a verb, and `autopayOn` with what is switched on."""
    if len(words) == 2 and words[1] in _HOW and word.is_present_verb(words[0]):
        return verb_clause(_does(word.verb_lemma(words[0]), answer).pattern, words[1])
    if len(words) > 1 and words[-1] in ("on", "off") and word.is_noun(words[-2]) and not word.is_past(words[0]):
        is_verb = word.is_present_verb(words[0]) or words[0] in word.ONGOING
        return None if is_verb else verb_clause("has" if answer else "does not have", *words)
    return None


def _marked(words: Words, answer: bool) -> Clause:
    """Words that no rule reads are quoted, which cannot be false."""
    return verb_clause("is", _not(answer), f'marked "{" ".join(words)}"')


def _not(answer: bool) -> str:
    return "" if answer else "not"


def _does(lemma: str, answer: bool, rest: Words = ()) -> Clause:
    verb = word.third_person(lemma) if answer else f"does not {lemma}"
    if lemma in ("exceed", "meet", "reach") and len(rest) == 1 and word.needs_article(rest[0]):
        return verb_clause(verb, "the", *rest)
    return verb_clause(verb, _complement(rest) if lemma != "contain" else " ".join(rest))


def _complement(words: Words) -> str:
    """The words after a verb, with their articles."""
    if not words or words[0] in PREPOSITIONS or words[0] in DETERMINERS:
        return with_articles(["", *words]).strip()
    noun = head_noun(words)
    may_be_one = word.is_noun(noun) and is_count_noun(noun) and not word.is_manner(noun) and noun not in word.MEASURES
    is_one = word.needs_article(noun) or (may_be_one and not noun.endswith(("ity", "ency", "ancy")))
    return word.with_article(qualified(words)) if is_one or noun in _DOCUMENTS else qualified(words)


def _by_auxiliary(words: Words, answer: bool) -> Clause | None:
    """`isActive`, `canDrive`, `hasLift`, `doesNotShip`."""
    first, *rest = words
    if not rest:
        return None
    if rest[0] == "not" and rest[1:] and first in word.AUXILIARIES - {"do"}:
        rest, answer = rest[1:], not answer
    if first in BE:
        is_quality = _by_quality(rest, answer) and not _is_role(rest[-1])
        if not is_quality and (statement := _by_statement(rest, answer)):
            return statement
        if not is_quality and len(rest) == 1 and rest[0] in word.MASSES:
            return _marked(rest, answer)
        return verb_clause(first, _not(answer), qualified(rest) if is_quality else _complement(rest))
    if first in MODALS:
        modal = "cannot" if first == "can" and not answer else f"{first} {_not(answer)}".strip()
        modal = "does not have to" if first == "must" and not answer else modal  # `must not` would forbid it
        return verb_clause(modal, with_articles(rest))
    if first in ("has", "had"):
        return _by_have(first, rest, answer)
    return _does(rest[0], answer, rest[1:]) if first == "does" else None


def _by_have(have: str, rest: Words, answer: bool) -> Clause:
    takes_object = rest[0] in TAKE_OBJECTS | ACHIEVEMENTS or rest[-1] in PREPOSITIONS
    if rest[0] == "been" or (word.is_past(rest[0]) and (len(rest) == 1 or takes_object)):
        return verb_clause(have, _not(answer), rest[0], _complement(rest[1:]))
    bare = rest[1:] if rest[0] in DETERMINERS and len(rest) > 1 else rest
    if not answer and bare[0] in ("low", "high", "full", "flat") and len(bare) > 1:  # it has a battery all the same
        return verb_clause("does not have" if have == "has" else "did not have", _complement(rest))
    return verb_clause(have, _complement(rest) if answer else f"no {qualified(bare)}")


def _by_policy(words: Words, answer: bool) -> Clause | None:
    """`petsAllowed` is `allows pets`, and `receiptNeededForRefund` is `needs a receipt for a refund`."""
    for place, part in enumerate(words[1:], 1):
        noun, rest = words[:place], words[place + 1 :]
        has_verb = noun[-1] in word.AUXILIARIES | {"be"} or (
            word.is_present_verb(noun[0]) and not word.is_noun(noun[0])
        )
        if has_verb or word.is_adverb(noun[-1]):
            return None
        is_one_event = part in ("accepted", "served") and noun[-1] in _PAPERS  # `offer accepted`, but `cards accepted`
        if part in ("included", "covered", "enabled") and noun[-1] in _SERVICES and not rest:
            return verb_clause("has" if answer else "does not have", *noun, part)
        if part in _POLICIES and _lacks_noun(noun):
            return _marked(words, answer)
        if part in _POLICIES and not is_one_event and (not rest or rest[0] in PREPOSITIONS):
            return _does(_POLICIES[part], answer, [*noun, *rest])
        if part in _PRESENT and not rest:
            return verb_clause("has" if answer else "does not have", _complement(noun), part)
    return None


def _lacks_noun(words: Words) -> bool:
    """`generic` and `remote` leave out what they describe, and cannot follow a verb."""
    last = words[-1]
    is_quality = word.is_adjective(last) or (word.may_be_adjective(last) and last.endswith(("ic", "al")))
    is_noun = word.is_listed_noun(last) or word.is_plural(last) or last.endswith("ing") or last in ("manual", "premium")
    return is_quality and not is_noun


def _by_instruction(words: Words, answer: bool) -> Clause | None:
    """`takeWithFood`, `refrigerate`. A no lifts the instruction, and forbids nothing."""
    first, *rest = words
    says_how = (
        (rest[0] in PREPOSITIONS - {"of", "on", "in"} or word.is_manner(rest[0])) if rest else word.is_bare_verb(first)
    )
    if first in word.INSTRUCTIONS and (says_how or (first in ("keep", "serve") and rest and _is_quality(rest[0]))):
        return verb_clause("should" if answer else "does not have to", "be", word.participle(first), *rest)
    return None


def _by_present(words: Words, answer: bool) -> Clause | None:
    """`containsNuts`, `allowPets`, `autoRenews`, `acceptingPatients`."""
    first, *rest = words
    if first in word.ONGOING and (not rest or word.is_plural(rest[-1]) or _completes(rest)):
        return verb_clause("is", _not(answer), with_articles(words))
    return _does(word.verb_lemma(first), answer, rest) if first != "do" and _is_verb(first, rest) else None


def _is_verb(first: str, rest: Words) -> bool:
    """`ships abroad` opens with a verb, where `tests passed` and `invite only` do not."""
    if not rest or (word.is_present_verb(first) and not word.is_noun(first)):
        return word.is_present_verb(first)
    if word.is_past(rest[-1]) or rest[-1] in _AFTER_NOUNS or rest[-1] == "only":
        return False
    is_completed = _completes(rest) and rest[0] not in ("of", "on")
    return word.is_present_verb(first) or word.is_bare_verb(first) or (word.may_be_present_verb(first) and is_completed)


def _by_past(words: Words, answer: bool) -> Clause | None:
    """`passedInspection`, `lapsed`, `optedOut`."""
    first, *rest = words
    is_transitive = (
        rest and first in TAKE_OBJECTS | ACHIEVEMENTS and not _completes(rest) and not word.is_past(rest[-1])
    )
    if first in _TAKE_STATES and rest and _is_quality(rest[0]) and (len(rest) == 1 or rest[1] in PREPOSITIONS):
        return verb_clause("is", _not(answer), *words)  # `served hot`, `sold subject to contract`
    is_active = first in word.INTRANSITIVE and " ".join(words[:2]) not in PRESENT_PASSIVES
    if is_active and not rest and not word.is_simple_past(first):
        return verb_clause("has", _not(answer), first)
    if is_transitive or is_active:
        return verb_clause(first if answer else f"did not {word.verb_lemma(first)}", _complement(rest))
    return None


def _by_quality(words: Words, answer: bool) -> Clause | None:
    """`dishwasher safe`, `in stock`, `hand picked` and `member` say what the subject is."""
    first, last, text = words[0], words[-1], " ".join(words)
    if len(words) == 1 and text.replace("-", " ") in _COMPOUNDS:
        return verb_clause("is", _not(answer), text)
    if len(words) == 1 and first in word.EVENTS and first not in PRESENT_PASSIVES:
        return verb_clause("was", _not(answer), first)
    if last == "eligible" and len(words) > 1 and word.is_plural(words[-2]) and word.singular(words[-2]) in word.PEOPLE:
        return verb_clause("is", _not(answer), "open to", *words[:-1])
    if last == "eligible" and len(words) > 1 and (first == "remote" or is_noun_phrase(words[:-1])):
        benefit = "remote work" if text == "remote eligible" else _complement(words[:-1])
        return verb_clause("is", _not(answer), "eligible for", benefit)
    is_class = (last in word.ROLES and last != "form" and _is_role(last)) or (last in _CLASSES and len(words) > 1)
    if is_class and last not in _PARTS and text not in _COMPOUNDS and not {*words} & PREPOSITIONS:
        return verb_clause("is", _not(answer), word.with_article(text))
    if last in PREPOSITIONS and len(words) > 2 and word.is_past(words[-2]) and word.is_plural(words[-3]):
        return None  # `keys handed over`
    is_compound = text in _COMPOUNDS or first in PREPOSITIONS or (_is_quality(words[-1]) and _only_modifies(words))
    is_graded = len(words) == 2 and first in ("rated", "certified", "classified", "marked")
    is_completed = is_graded or (len(words) > 1 and _is_quality(first) and _completes(words[1:]))
    is_fixed = text in _COMPOUNDS or (first in PREPOSITIONS - {"near"} and (len(words) < 3 or words[1] in PREPOSITIONS))
    said = text if is_fixed else qualifier(words) if first in PREPOSITIONS else qualified(words)
    return verb_clause("is", _not(answer), said) if is_compound or is_completed else None


def _is_role(noun: str) -> bool:
    return (noun in word.ROLES or noun in word.PEOPLE) and not word.is_adjective(noun)


def _is_quality(part: str) -> bool:
    is_noun = word.is_listed_noun(part) and not word.is_adjective(part)
    is_prefixed = part.startswith(("non-", "on-", "self-", "in-", "pre-", "built-"))
    return (word.may_be_adjective(part) or word.is_past(part) or part in _COMPOUNDING or is_prefixed) and not is_noun


def _only_modifies(words: Words) -> bool:
    """Whether the words before an adjective or a participle say how: `oven safe`, but not `road open`."""
    *before, last = words
    if not before or word.is_adverb(before[-1]) or word.is_past(before[0]) or before[-1] in word.MEANS:
        return True
    if last in ("lit", "protected", "insured", "tracked") and before[-1] in word.COUNTED:
        return False  # in `runway lit` it is the runway that is lit
    is_verbal = word.is_past(last) or last.endswith("ing")
    return last in _COMPOUNDING or (word.is_adjective(last) and not is_verbal and not _is_said_of_noun(last))


def _is_said_of_noun(adjective: str) -> bool:
    is_compounding = adjective in ("accessible", "compatible", "deductible", "washable", "capable", "eligible")
    return adjective in _AFTER_NOUNS or (adjective.endswith(("able", "ible")) and not is_compounding)


def _completes(rest: Words) -> bool:
    """What can follow an adjective or a participle: `to public`, `annually`, `24 hours`, `Sundays`."""
    is_time = rest[0][0].isdigit() or rest[0].endswith(("days", "ends")) or rest[0] in ("late", "all", "early")
    return rest[0] in PREPOSITIONS or word.is_manner(rest[0]) or is_time


def _by_statement(words: Words, answer: bool) -> Clause | None:
    """`backupCompleted`, `roadOpen`, `roofRetracts`: a sentence about something of the subject's."""
    for place, part in enumerate(words[1:], 1):
        noun, rest = words[:place], words[place + 1 :]
        if not is_noun_phrase(noun) or (rest and not _completes(rest)):
            continue
        if word.agrees(noun[-1], part) or (word.is_present_verb(part) and not word.is_noun(part)):
            said = _does(word.verb_lemma(part), answer, rest).pattern
            return owned_clause(noun, word.plural_verb(said) if word.is_plural(noun[-1]) else said)
        if word.is_past(part) or _is_said_of_noun(part):
            return _statement(noun, part, rest, answer)
    return None


def _statement(noun: Words, verb: str, rest: Words, answer: bool) -> Clause:
    did = verb if answer else f"did not {word.verb_lemma(verb)}"
    if verb == "attended" and not rest and (noun[-1] in word.PEOPLE or noun[-1] in ("police", "ambulance")):
        return verb_clause("was", _not(answer), "attended by", _complement(noun))
    if verb in ("passed", "met", "failed", "reached", "exceeded", "attended") and not rest:
        return verb_clause(did, None if noun[-1] in word.MASSES or noun[-1] in ("QA", "QC") else "the", *noun)
    if verb in word.INTRANSITIVE and verb not in UNDERGONE:
        return owned_clause(noun, did, *rest)
    be = word.be(is_past=verb in word.EVENTS | UNDERGONE | {"called"}, is_plural=word.is_plural(head_noun(noun)))
    said = verb_clause(be, _not(answer), with_articles([verb, *rest])).pattern
    if noun[-1] in word.MASSES or noun[-1] in ("police", "injuries"):  # `consent was signed for`
        return Clause("sentence", f"{' '.join(noun)} {said} for {{subject}}")
    return owned_clause(noun, said)


def _by_noun(words: Words, answer: bool, is_person: bool | None) -> Clause | None:
    """Any other noun says what the subject has, unless it names a kind of person: `notary`, `repeat caller`."""
    text, last = " ".join(words), words[-1]
    may_be_calling = last.endswith(word.PERSON_ENDINGS) and not word.is_listed_noun(last)
    is_calling = (last in word.PEOPLE and is_person is not False) or (may_be_calling and is_person)
    if (is_calling and not {*words} & PREPOSITIONS) or words[0].startswith("no-"):
        return verb_clause("is", _not(answer), word.with_article(text))
    if len(words) == 1 and last.endswith("ing") and not word.is_listed_noun(last):
        return verb_clause("is", _not(answer), last)
    is_had = is_noun_phrase(words) and not word.is_past(last) and _can_be_had(words)
    return _by_have("has", words, answer) if is_had else None


def _can_be_had(words: Words) -> bool:
    """Whether a flag surely names a thing. `joint`, `pass fail`, `remote ok` and `superhost` may not."""
    noun = head_noun(words)
    if not noun.islower() or not noun.isalpha():
        return noun != "VIP"
    if word.is_plural(noun) or word.is_listed_noun(noun) or noun in _FEATURES or noun.endswith("ing"):
        return noun not in word.LABELS or noun in word.COUNTED or noun in word.MEASURES
    if not word.is_noun(noun):
        return word.needs_article(noun)
    return not word.may_be_adjective(noun) and not (len(words) > 1 and all(map(_is_mostly_verb, words)))


def _is_mostly_verb(part: str) -> bool:
    return word.may_be_bare_verb(part) and word.is_present_verb(word.third_person(part))
