"""A clause with its values filled in, and its nouns and verbs in agreement with them."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

from nlg_recipes.languages.en import values
from nlg_recipes.languages.en import word_classes as word
from nlg_recipes.languages.en.articles import as_class, as_object, as_subject, is_countable_class
from nlg_recipes.languages.en.lexicon import word_list
from nlg_recipes.languages.en.phrases import follows_noun, head_noun, listed, qualifier_start
from nlg_recipes.languages.en.referents import is_label
from nlg_recipes.triples.facts import Clause, Fact

_KINDS = word_list("nouns.kinds")
_QUOTATIONS = word_list("nouns.quotations")
_CHANNELS = word_list("nouns.channels")
_TAKE_FOR = word_list("nouns.take_for")
_COLOURS = word_list("adjectives.colours")
_VEHICLES = word.word_set("aircraft car drives flies plane truck van vehicle")
_MAKES = word_list("nouns.makes")
_TROUBLES = word.word_set("complaint fault issue problem")
_OUTCOMES = word.word_set("action cause check decision disposition outcome process reason resolution result verdict")
_COLLECTIVES = word_list("nouns.collectives")
# One value says what all of these are, and is not one among them.
_WHOLES = word.word_set("conditions headquarters premises terms")
# Under these a comma parts the items of a list, and never a town from its country.
_NO_PLACES = word.word_set("color colour format genre language platform size skill tag topic")
_TO_DO = word.word_set("action step goal task objective aim recommendation remediation")
_INSTRUCTED = word.word_set("care cleaning handling to-do washing watering")
_STATES = word.word_set("approval condition sign-off stage state status")
_OPENING_VERBS = word_list("verbs.open_remarks")
_PLANNED = word.word_set("next expected estimated planned scheduled projected target due proposed")
_ONE_VERB = re.compile(
    r"(?P<verb>(?:was |is )?\w+) (?P<preposition>in|on|at|by|to|from|with|for|as|into|until)"
    r" .*?(?P<year>(?<=[a-z] )[12]\d{3})?"
)
_SLOT = re.compile(r"\{(subject|object|a)\}")


class Said(NamedTuple):
    """The facts of one subject and one clause, whose objects are listed."""

    clause: Clause
    facts: list[Fact]


class Possession(NamedTuple):
    """Something of the subject's, and what is said of it: `width` and `is 2 m`."""

    noun: str
    rest: str

    @property
    def takes_owner(self) -> bool:
        """`its width`, but `the amount paid`."""
        words = self.noun.split()
        return len(words) == 1 or not follows_noun(words[-1])

    @property
    def preposition(self) -> str | None:
        """That before the owner. None where it would be misread: `the shelf life after opening of the jam`."""
        words = self.noun.split()
        return None if qualifier_start(words) < len(words) else "for" if words[-1] in _TAKE_FOR else "of"


def possession(said: Said, is_past: bool) -> Possession:
    clause, facts = said
    if clause.form == "sentence":
        noun, _, rest = clause.pattern.removeprefix("the ").partition(" of {subject} ")
        return Possession(noun, _filled(rest, "", facts))
    words = clause.pattern.split()
    head = head_noun(words)
    is_several = len(facts) > 1 or _is_list(facts[0])
    if is_several and word.is_noun(head) and head not in word.MASSES and not head.endswith("ing"):
        words[words.index(head)] = word.plural(head)
    objects = _objects(facts, is_class=word.singular(head) in _KINDS)
    if head in ("type", "kind", "form", "method") and not is_several and " " in objects and is_countable_class(objects):
        objects = word.with_article(objects)  # `its vessel type is a bulk carrier`
    if head == "instrument" and objects.startswith(("a ", "an ")) and objects.count(" ") == 1:
        objects = f"the {facts[0].object}"
    first = facts[0].object.split()[0]
    is_order = (
        head in _TO_DO and " " in objects and word.may_be_bare_verb(first) and first not in ("hot", "cold", "low")
    )
    # Without capitals of its own, nothing shows where a title ends.
    is_title = (head in ("title", "subject") or words[-2:] == ["subject", "line"]) and _has_sentence_case(objects)
    is_quotation = (head in _QUOTATIONS or is_title) and len(facts) == 1 and _is_phrase(facts[0])
    is_entry = not is_several and (_is_only_label(head, facts[0].object) or _is_remark(head, facts[0]))
    if is_order or is_quotation or is_entry or _is_wording(objects):
        objects = listed([f'"{fact.object}"' for fact in facts])
    rest = f"{_copula(words, facts)} {objects}"
    return Possession(" ".join(words), word.past_verb(rest) if is_past else rest)


def _has_sentence_case(text: str) -> bool:
    return text[0].isupper() and text.count(" ") > 1 and text.split()[-1].islower()


def _is_only_label(head: str, text: str) -> bool:
    """Bare, `its outcome is settled` reads as a passive, and `its species is dog` lacks an article."""
    first, last = text.split()[0], text.split()[-1]
    if text.endswith("ly") and " " not in text and word.is_adverb(text):
        return True  # `its review is annually`
    if head in _TROUBLES and " " in text and text.islower() and word.may_be_present_verb(last):
        return True  # `screen flickers`
    if any(word.is_plural(noun) and word.is_bare_verb(verb) for noun, verb in pairwise(text.split())):
        return text.islower()  # `naps improve recall`
    if head in _OUTCOMES:
        is_verbal = word.is_past(last) or (word.is_past(first) and (not word.is_noun(last) or word.is_adjective(last)))
        return is_verbal or (first in word.PREPOSITIONS and head == "reason")
    return head == "species" and text.islower() and not word.is_plural(last)


def _is_remark(head: str, fact: Fact) -> bool:
    """Whether a value is a verb phrase, an instruction or a verdict: `needs repair`, `keep dry`, `Passed`."""
    text = fact.object
    first, *rest = text.lower().split()
    # Capitals after the first mark a name, which needs no quotation marks.
    if fact.value.kind != "name" or fact.leads_on or '"' in text or text[1:] != text[1:].lower():
        return False
    is_participle = first.endswith("ed") and word.is_known(first) and word.is_past(first)
    if not rest:
        return is_participle and (head in word.OCCASIONS or (head in _STATES and text.istitle()))
    says_how = rest[0] in word.PREPOSITIONS - {"of"} or word.is_manner(rest[0])
    if first in _OPENING_VERBS or (first in word.ONGOING and head in _STATES):
        return True
    if first == "go" and word.may_be_adjective(rest[0]):
        return True
    if head in ("plan", "notes") and says_how and (word.may_be_bare_verb(first) or word.is_past(first)):
        return True
    if head in _INSTRUCTED:
        return any(map(word.may_be_bare_verb, (first, rest[0]))) and not word.is_plural(head)
    if head in _STATES and ((word.is_past(first) and says_how) or (first in word.PREPOSITIONS and text[0].isupper())):
        return True
    if word.may_be_bare_verb(first) and not word.may_be_adjective(first):
        return word.is_manner(rest[0]) or (first in word.INSTRUCTIONS and says_how and not word.is_listed_noun(first))
    return head in _TROUBLES and word.is_plural(first) and word.may_be_bare_verb(rest[0])  # `brakes squeak`


def _copula(words: Sequence[str], facts: Sequence[Fact]) -> str:
    """`is`, `are`, `include` for one of several, and `was on` for an occasion."""
    head, fact = head_noun(words), facts[0]
    is_plural = word.is_plural(head)
    time = values.time_preposition(fact.value)
    is_occasion = word.singular(head) in word.OCCASIONS or head.endswith("ing")
    if time and (is_occasion or (time == "on" and not word.TIMES & {*words} and fact.object[0].isdigit())):
        is_over = all(values.is_past(fact.value) for fact in facts) and not _PLANNED & {*words}
        return f"{word.be(is_over, is_plural)} {time}"
    last = fact.object.split()[-1]
    is_one_of = (
        len(facts) == 1
        and head not in _QUOTATIONS
        and fact.value.kind == "name"
        and not re.search(r"[,;\d]| and |s$|^(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)\w*[-–]", fact.object)
    )
    if last in ("ago", "yesterday") or (len(words) > 2 and words[-2] == "last" and words[-1] in word.TIMES):
        return word.be(True, is_plural)
    if not is_plural:
        return "consists of" if head in _COLLECTIVES and last.islower() and word.is_plural(last) else "is"
    is_thing = word.PREPOSITIONS.isdisjoint({fact.object.split()[0], *fact.object.split()[1:2]} - {"of"})
    is_thing &= word.is_noun(last) or not word.is_known(last) or _is_gerund(last)
    is_whole = head in _WHOLES or word.is_adjective(last) or word.is_manner(last) or last in ("minor", "major")
    return "include" if is_one_of and is_thing and not is_whole else "are"


def _is_phrase(fact: Fact) -> bool:
    return fact.value.kind == "name" and " " in fact.object and '"' not in fact.object


def _is_wording(text: str) -> bool:
    """Unquoted, a sentence would run on, and a label would deny the clause: `its rating is not for children`."""
    first, *rest = text.split()
    has_verb = word.is_bare_verb(first) or (word.is_present_verb(first) and not word.is_noun(first))
    has_verb |= word.may_be_bare_verb(first) and bool({*rest[:1]} & word.DETERMINERS)
    is_sentence = (has_verb and rest) or {*rest[:-1]} & {"not", "is", "are", "was", "too", "cannot", "has", "had"}
    return '"' not in text and bool(is_sentence or re.match(r"not (\w+ ){2}|.* [a-z]{4,}[.!?]$", text))


def verb_phrases(said: Sequence[Said], subject: str, is_past: bool, is_plural: bool) -> str:
    phrases = [_filled(clause.pattern, as_subject(subject), facts) for clause, facts in said]
    if not any(clause.is_users for clause, _ in said):
        phrases = [word.past_verb(phrase) if is_past else phrase for phrase in phrases]
        phrases = list(_sharing_verbs(_merged(phrases)))
        phrases = list(map(word.plural_verb, phrases)) if is_plural else phrases
    return listed(phrases)


def _sharing_verbs(phrases: Sequence[str]) -> Iterator[str]:
    """`has a width of 2 m and a depth of 1 m`, `was written by Ann and published by Orme`."""
    for verb, run in groupby(phrases, key=_shared_verb):
        if not verb:
            yield from run
            continue
        rests = [phrase.removeprefix(f"{verb} ") for phrase in run]
        # After `9 storeys and`, a bare `sprinklers` would be counted too, as `4 stars` would after `a fee of €20 and`.
        rests.sort(key=lambda rest: (verb != "was" and _lateness(rest), not rest[0].isalpha()))
        yield f"{verb} {listed(rests)}"


def _lateness(rest: str) -> int:
    """A bare number comes last, or `a limit of 100 and 64 on hand` would give two limits."""
    return 0 if word.PREPOSITIONS.isdisjoint(rest.split()) else 2 if re.search(r" of [\d,.]+$", rest) else 1


def _shared_verb(phrase: str) -> str | None:
    verb, second, *_ = [*phrase.split(), ""]
    is_possession = second not in ("", "been", "had", "no", "not", "to") and not word.is_past(second)
    if verb in ("has", "had") and is_possession and " its " not in phrase:
        return verb
    # In `was escalated and raised by Ann`, Ann would have done both.
    return verb if verb == "was" and second in word.EVENTS and phrase != f"was {second}" else None


def _merged(phrases: Sequence[str]) -> list[str]:
    """`was born in Dundee on 17 March 1902` and `runs from Oslo to Bergen`, each for two phrases of one verb."""
    merged = list[str]()
    for phrase in phrases:
        first, second = _ONE_VERB.fullmatch(merged[-1] if merged else ""), _ONE_VERB.fullmatch(phrase)
        if first and second and first["verb"] == second["verb"] and _are_one_event(first, second):
            is_turned = second["preposition"] == "from" or (first["year"] and not second["year"])
            early, late = (second, first) if is_turned else (first, second)
            merged[-1] = f"{early[0]}{late[0].removeprefix(late['verb'])}"
        else:
            merged.append(phrase)
    return merged


def _are_one_event(first: re.Match[str], second: re.Match[str]) -> bool:
    prepositions = {first["preposition"], second["preposition"]}
    is_past = first["verb"].startswith("was ") or word.is_past(first["verb"])
    is_dated_once = bool(first["year"]) != bool(second["year"])
    is_passive = "by" in prepositions and len(prepositions) == 2
    is_one = prepositions in ({"from", "to"}, {"from", "until"}) or (is_past and (is_dated_once or is_passive))
    return is_one and " and " not in first[0] + second[0]


def sentence(said: Said, name: str) -> str:
    clause, facts = said
    if len(facts) == 1 or not clause.pattern.startswith("{object}"):
        return _filled(clause.pattern, name, facts)
    if role := re.fullmatch(r"\{object\} is an? ([\w ]*?)(\w+) of \{subject\}", clause.pattern):
        return f"{_objects(facts)} are {role[1]}{word.plural(role[2])} of {name}"
    return listed([_filled(clause.pattern, name, [fact]) for fact in facts], ", and ")


def _filled(pattern: str, name: str, facts: Sequence[Fact]) -> str:
    def fill(slot: re.Match[str]) -> str:
        before = pattern[: slot.start()]
        if slot[1] == "a":
            return listed([as_class(fact.object) for fact in facts])
        if re.search(r"\b(the|an?) (\w+ ){0,2}$", before) and before.split()[-1] not in word.PREPOSITIONS:
            return facts[0].subject if slot[1] == "subject" else listed([fact.object for fact in facts])
        return name if slot[1] == "subject" else _objects(facts, _takes_bare_noun(before, facts[0]))

    if len(facts) > 1 and not facts[0].clause.is_users:  # `uses the languages`
        pattern = re.sub(r"(?<=\bthe )(\w+)(?= \{object)", _plural_noun, pattern)
    return _SLOT.sub(fill, pattern)


def _takes_bare_noun(before: str, fact: Fact) -> bool:
    """`pays by card`, `ran for governor`, `is known for landscape painting`."""
    first, noun = fact.object.split()[0], fact.object.split()[-1]
    is_means = before.endswith((" by ", " via ", "prefers ")) and noun in _CHANNELS
    is_activity = before.endswith((" for ", " in ")) and any(map(_is_gerund, (first, noun)))
    is_office = bool(re.search(r"\b(?:(?:running|ran|runs|standing|stood) for|position of) $", before))
    is_office |= noun in word.PEOPLE and bool(re.search(r"\b(?:promoted to|demoted to|elected|appointed) $", before))
    is_colour = before.endswith(" in ") and noun in _COLOURS
    is_bearing = before.endswith(("faces ", "facing ")) and fact.object in ("north", "south", "east", "west")
    return fact.clause.is_users or is_bearing or is_colour or is_means or is_activity or is_office


def _is_gerund(part: str) -> bool:
    return part.endswith("ing") and part not in word.PLACES and word.verb_lemma(part) != part


def _plural_noun(noun: re.Match[str]) -> str:
    return noun[1] if noun[1] in word.PREPOSITIONS else word.plural(noun[1])


def _is_list(fact: Fact) -> bool:
    """`oats, honey` is a list, where `Abilene, Texas` is one name."""
    items = fact.object.split(", ")
    if len(items) == 1 or fact.value.kind != "name" or fact.clause.is_users:
        return False
    if re.search(r"\b(?:and|or|not|no)\b|[()&]", fact.object) or not all(0 < len(i.split()) < 4 for i in items):
        return False
    if fact.clause.form == "attribute":
        head = head_noun(fact.clause.pattern.split())
        return fact.object.islower() or word.is_plural(head) or head in _NO_PLACES
    if (is_label(items[0].split()[-1]) or items[0][0].isdigit()) and not re.search(r"\d| [A-Z]$", items[-1]):
        return fact.object.islower()  # `Flat 6, Alder Court` is an address
    is_place = fact.clause.words.endswith((" in", " at", " on", " of", " from", "serves"))
    if is_place and len(items) > 2 and _countries().issuperset(items):
        return True
    is_object = word.is_present_verb(fact.clause.words)
    return fact.object.islower() or (not is_place and (len(items) > 2 or is_object))


@cache
def _countries() -> frozenset[str]:
    from babel import Locale

    return frozenset(Locale("en").territories.values())


def _with_its_article(item: str, fact: Fact, is_class: bool) -> str:
    if fact.leads_on and item == fact.object and not is_class:  # a name has the same article throughout
        return as_subject(item)
    is_model = " " in item and not _MAKES.isdisjoint(item.split()[:2])
    if is_model and (
        fact.clause.words.rpartition(" ")[2] in _VEHICLES or re.match(r"(?:19|20)\d\d ", item)
    ):  # `its aircraft is an Airbus A320`
        return word.with_article(item)
    return item if fact.value.kind == "code" else as_object(item, is_class)


def _items(fact: Fact, is_class: bool) -> list[str]:
    """Where one item of a list is a substance, the others are too: `juniper and heather`."""
    items = fact.object.split(", ") if _is_list(fact) else [fact.object]
    said = [_with_its_article(item, fact, is_class) for item in items]
    has_substance = any(item in said and item.islower() and not word.is_plural(item.split()[-1]) for item in items)
    return items if has_substance and fact.object.islower() and fact.clause.form == "attribute" else said


def _objects(facts: Sequence[Fact], is_class: bool = False) -> str:
    objects = [item for fact in facts for item in _items(fact, is_class)]
    if len(objects) > 2 and ", " in "".join(objects):
        return f"{'; '.join(objects[:-1])}; and {objects[-1]}"
    return listed(objects)
