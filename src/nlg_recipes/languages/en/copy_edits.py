"""What a copy edit may do to a drafted sentence: mend its function words and its inflection, and nothing else."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, groupby, pairwise, takewhile
from typing import NamedTuple

from nlg_recipes.languages.en import word_classes
from nlg_recipes.languages.en.kinship import are_kin
from nlg_recipes.languages.en.lexicon import word_list
from nlg_recipes.languages.en.referents import is_label, name_head
from nlg_recipes.languages.en.values import is_past, time_preposition
from nlg_recipes.languages.en.word_classes import word_set
from nlg_recipes.triples.facts import Fact
from nlg_recipes.triples.patterns import any_of

_WORD = re.compile(r"['’]s\b|\d+(?:[.,]\d+)*|[^\W\d_]+|[^\w\s.,;:'’\"-]")
_UNPARTED_RELATIVE = re.compile(r"[^\s,] (?:which|who|whose)\b")
# These may come and go. Every other word, `not`, `from` and `until` among them, says something of the facts.
_FREE = word_set(
    "a an the is are be has have does do it its they their 's and of in on at as for with there that include includes"
)
_ARTICLES = word_set("a an the")
_PAST = word_set("was were had been did")
_PRESENT = word_set("is are has have does do")
_RELATIVE = word_set("which who whose")
_NAMING = word_set("named called")
# These may be added, but never lost: `is connected the grid` needs its `to`, and `is sent to` cannot spare it.
_ADDABLE = word_set("to should")
_NEGATIONS = word_set("no not")
_CLASSES = word_set("breed category genre kind species type variety")
# `Its role is treasurer` names the role, and `its role is a treasurer` is no English.
_OF_KINDS = word_list("nouns.kinds")
_CODED = word_set("code currency grade rating symbol ticker unit")
# That such a date has gone by does not say that anything lapsed.
_DEADLINES = word_set("deadline due expiration expire expires expiry maturity renewal renews")
_BEFORE_NAMES = word_classes.PREPOSITIONS | word_set("and is are was were")


class _Value(NamedTuple):
    text: str


_Token = str | _Value


def overreach(facts: Sequence[Fact], drafted: str, text: str) -> list[str]:
    """The ways in which an edit of a drafted sentence goes beyond copy-editing."""
    before, after = _tokens(drafted, facts), _tokens(text, facts)
    before = _with_relative(before, after)
    subjects = {_Value(fact.subject) for fact in facts}
    if _order(before, subjects) != _order(after, subjects):
        return ["changes or moves a value"]
    if text.count('"') < drafted.count('"'):
        return ["loses quotation marks"]
    asides = {f"{value}," for fact in facts for value in (fact.subject, fact.object) if ", " in value}
    if any(aside in drafted and f"{aside[:-1]} " in text for aside in asides):
        return ["loses a closing comma"]
    if len(_UNPARTED_RELATIVE.findall(text)) > len(_UNPARTED_RELATIVE.findall(drafted)):
        return ["loses the comma before a relative clause"]
    return [
        *_changed_words(before, after),
        *_moved_words(facts, before, after),
        *_reordered_words(facts, before, after),
        *_changed_links(facts, before, after),
        *_needless_articles(facts, before, after),
    ]


def only_adds_articles(drafted: str, text: str) -> bool:
    before, after = drafted.lower().split(), text.lower().split()
    is_same = [word for word in before if word not in _ARTICLES] == [word for word in after if word not in _ARTICLES]
    return is_same and len(after) > len(before) and not Counter(before) - Counter(after)


def with_same_articles(facts: Sequence[Fact], drafted: Sequence[str], edited: Sequence[str]) -> list[str]:
    """The edited sentences, with `the` before each mention of a subject that has gained it in one."""
    sentences = list(edited)
    values = {value for fact in facts for value in (fact.subject, fact.object)}
    mention = re.compile(rf"{any_of(values)}(?! [A-Z])")
    for name in sorted({fact.subject for fact in facts if not fact.subject[0].islower()}):
        definite = re.compile(rf"\b[Tt]he {re.escape(name)}(?!\w)")
        if not any(map(definite.search, drafted)) and any(map(definite.search, edited)):
            sentences = [mention.sub(partial(_with_the, name), sentence) for sentence in sentences]
    return sentences


def _with_the(name: str, mention: re.Match[str]) -> str:
    before = mention.string[: mention.start()].split()
    if mention[0] != name or (before and before[-1] not in _BEFORE_NAMES and not before[-1].endswith(";")):
        return mention[0]
    return f"{'the' if before else 'The'} {name}"


def _tokens(sentence: str, facts: Sequence[Fact]) -> list[_Token]:
    """Lower-case words, with each subject and object as one token. Only a value's first letter may change its case."""
    values = {fact.subject for fact in facts} | {fact.object for fact in facts if fact.value.kind not in ("yes", "no")}
    spellings = {value[0].upper() + value[1:]: value for value in values} | {value: value for value in values}
    # A list in one value may gain its `and`.
    spellings |= {" and ".join(value.rsplit(", ", 1)): value for value in values if re.fullmatch(r"\D+(, \D+)+", value)}
    # `A` and `a` may be articles as well as grades, so such a value counts only after a blank.
    patterns = [rf"{'(?<= )' if len(spelling) == 1 else ''}{re.escape(spelling)}" for spelling in spellings]
    parts = re.split(rf"(?<!\w)({'|'.join(sorted(patterns, key=len, reverse=True))})(?!\w|[.,]\d)", sentence)
    tokens: list[_Token] = []
    for place, part in enumerate(parts):
        tokens += [_Value(spellings[part])] if place % 2 else _WORD.findall(part.lower().replace("’", "'"))
    return tokens


def _with_relative(before: list[_Token], after: Sequence[_Token]) -> list[_Token]:
    """The draft with `X, which` for each `X, and X` that the edit has so shortened."""
    shortened = {
        value: word for value, word in pairwise(after) if isinstance(value, _Value) and word in ("which", "who")
    }
    tokens: list[_Token] = []
    for token in before:
        if token in shortened and tokens[-2:] == [token, "and"]:
            tokens[-1] = shortened[token]
        else:
            tokens.append(token)
    return tokens


def _order(tokens: Sequence[_Token], subjects: set[_Value]) -> list[_Value]:
    """The values as they stand. A lone subject counts once, since `it` may take the place of its repeats."""
    values = [token for token in tokens if isinstance(token, _Value)]
    if len(subjects) > 1:
        return values
    return [value for place, value in enumerate(values) if value not in subjects or value not in values[:place]]


def _telling(tokens: Sequence[_Token]) -> list[str]:
    return [token for token in tokens if isinstance(token, str) and token not in _FREE | _PAST | _RELATIVE | _NAMING]


def _changed_words(before: Sequence[_Token], after: Sequence[_Token]) -> Iterator[str]:
    old, new = Counter(_telling(before)), Counter(_telling(after))
    lost = list((old - new).elements())
    named = " ".join(token.text.lower() for token in after if isinstance(token, _Value)).split()
    for word in (new - old).elements():
        if source := next((other for other in lost if _may_become(other, word)), None):
            lost.remove(source)
        elif word not in _ADDABLE:
            yield f"adds {word}"
    yield from (f"loses {word}" for word in lost if word not in named)  # `its type is a wood type`


def _may_become(old: str, new: str) -> bool:
    """A word may change its number or its form. A noun may not become a verb: a `product` is not what `produces`."""
    if word_classes.singular(old) == word_classes.singular(new) or {old, new} == _NEGATIONS:
        return True
    return word_classes.verb_lemma(old) == word_classes.verb_lemma(new) and are_kin(old, new)


def _moved_words(facts: Sequence[Fact], before: Sequence[_Token], after: Sequence[_Token]) -> Iterator[str]:
    """A predicate's words may go to the other side of its value, as in `5 rooms`, but not on to another fact's."""
    objects = {_Value(fact.object) for fact in facts}
    old, new = _stretches(before, objects), _stretches(after, objects)
    values = [token.text for token in before if token in objects and isinstance(token, _Value)]
    for place, stretch in enumerate(old):
        for word in stretch:
            places = [at for at, words in enumerate(new) if any(_may_become(word, other) for other in words)]
            if places and place not in places:
                crossed = [values[min(at, place)] for at in places if abs(at - place) == 1]
                if not any(fact.object in crossed and word in fact.clause.words.lower() for fact in facts):
                    yield f"moves {word}"


def _reordered_words(facts: Sequence[Fact], before: Sequence[_Token], after: Sequence[_Token]) -> Iterator[str]:
    """An `order total` is no `total order`, whichever side of its value it ends up on."""
    objects = {_Value(fact.object) for fact in facts}

    def pairs(tokens: Sequence[_Token]) -> Counter[tuple[str, str]]:
        stretches = _stretches(tokens, objects)
        return Counter(pair for words in stretches for pair in combinations(map(word_classes.singular, words), 2))

    old, new = pairs(before), pairs(after)
    lost, gained = old - new, new - old
    yield from (f"reorders {first} {second}" for first, second in lost if (second, first) in gained)


def _stretches(tokens: Sequence[_Token], objects: set[_Value]) -> list[list[str]]:
    """The telling words before the first object, between each two, and after the last."""
    stretches: list[list[_Token]] = [[]]
    for token in tokens:
        if token in objects:
            stretches.append([])
        else:
            stretches[-1].append(token)
    return list(map(_telling, stretches))


def _changed_links(facts: Sequence[Fact], before: Sequence[_Token], after: Sequence[_Token]) -> Iterator[str]:
    """The small words that tie a fact to its subject, or to the past."""

    def count(tokens: Sequence[_Token], words: frozenset[str]) -> int:
        return sum(token in words for token in tokens)

    def grows(words: frozenset[str]) -> bool:
        return count(after, words) > count(before, words)

    if grows(_RELATIVE) or _after_values(after).count("that") > _after_values(before).count("that"):
        yield "adds a relative clause"
    if before != after and [t for t in before if t != "and"] == [t for t in after if t != "and"]:
        yield "only changes how clauses are joined"
    if _denied(before) != _denied(after):
        yield "moves a negation"
    is_retied = count(after, _RELATIVE) < count(before, _RELATIVE) or grows(word_set("it its they their"))
    if is_retied and len({fact.subject for fact in facts}) > 1:
        yield "may give a fact to another subject"
    if _is_backdated(facts, before, after):
        yield "puts a fact in the past"
    if grows(word_set("with for of in on at as")) and after.count("and") < before.count("and"):
        yield "ties one fact to another"
    if _repeats_verb(before, after):
        yield "repeats a shared verb"


def _needless_articles(facts: Sequence[Fact], before: Sequence[_Token], after: Sequence[_Token]) -> Iterator[str]:
    """The model is fond of articles, and gives one to values that are right without."""
    subjects = {fact.subject for fact in facts}

    def gains(value: str, articles: frozenset[str] = _ARTICLES) -> bool:
        old, new = ({word for word, token in pairwise(side) if token == _Value(value)} for side in (before, after))
        return bool(new & articles) and not old & articles

    for fact in facts:
        is_attribute = fact.clause.form == "attribute" and ("is", _Value(fact.object)) in pairwise(before)
        if fact.object.islower() and fact.clause.pattern in _CLASSES and gains(fact.object, word_set("the")):
            yield "makes one thing of a class"
        elif is_attribute and fact.clause.pattern.split()[-1] in _OF_KINDS and gains(fact.object):
            yield "puts an article before the name of a kind"
        if _is_code(fact) and fact.object not in subjects and gains(fact.object, word_set("the")):
            yield "puts an article before a code"
    values = subjects | {fact.object for fact in facts}
    if any(_is_numbered(value) and gains(value) for value in values):
        yield "puts an article before a numbered thing"


def _is_numbered(name: str) -> bool:
    """`Van 27` is one of several vans, where `the Petrel 40` is a model."""
    *words, last = name.split()
    return bool(words) and is_label(last) and name_head(name) in word_classes.COUNTED


def _is_code(fact: Fact) -> bool:
    """`USD` and `B-12` take no article, where `NHS` and `euro` may."""
    from babel.numbers import is_currency

    is_named_so = fact.object.isupper() and not _CODED.isdisjoint(fact.clause.words.split())
    return fact.value.kind == "code" or bool(fact.value.prefix) or is_named_so or is_currency(fact.object)


def _is_backdated(facts: Sequence[Fact], before: Sequence[_Token], after: Sequence[_Token]) -> bool:
    """Only a fact's own date, gone by, lets it become past: what `is blocked` has not ended."""
    turned = [fact for fact in facts if _is_past(fact, after) and not _is_past(fact, before)]
    if not all(time_preposition(fact.value) and is_past(fact.value) for fact in turned):
        return True
    if any(not _DEADLINES.isdisjoint(fact.clause.words.split()) for fact in turned):
        return True
    # A yes or no has no value in the sentence to find its verb by, so the auxiliaries are counted too.
    gained = sum(token in _PAST for token in after) - sum(token in _PAST for token in before)
    lost = sum(token in _PRESENT for token in before) - sum(token in _PRESENT for token in after)
    has_participle = any(map(word_classes.is_past, _telling([*before, *after])))
    return gained > len(turned) and (lost > 0 or not has_participle)


def _repeats_verb(before: Sequence[_Token], after: Sequence[_Token]) -> bool:
    """Whether `has a lid and a spout` has become `has a lid and has a spout`."""
    shared = {following for token, following in pairwise(before) if token == "and"}
    return any(
        token == "and"
        and verb in ("has", "have", "had")
        and following in shared
        and after.count(verb) > before.count(verb) > 0
        for token, verb, following in zip(after, after[1:], after[2:], strict=False)
    )


def _is_past(fact: Fact, tokens: Sequence[_Token]) -> bool:
    """Whether the words that lead up to a fact's value are in the past tense."""
    end = tokens.index(_Value(fact.object)) if _Value(fact.object) in tokens else 0
    words = [word for word in takewhile(lambda token: token != "and", reversed(tokens[:end])) if isinstance(word, str)]
    is_passive = not word_set("is are be").isdisjoint(words)
    return not _PAST.isdisjoint(words) or (any(map(word_classes.is_past, words)) and not is_passive)


def _after_values(tokens: Sequence[_Token]) -> list[_Token]:
    return [word for value, word in pairwise(tokens) if isinstance(value, _Value)]


def _denied(tokens: Sequence[_Token]) -> list[bool]:
    """For each stretch between two `and`s, whether it has a negation. Empty if none has."""
    stretches = (list(words) for is_and, words in groupby(tokens, lambda token: token == "and") if not is_and)
    denied = [not _NEGATIONS.isdisjoint(words) for words in stretches]
    return denied if any(denied) else []
