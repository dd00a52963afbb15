"""Edits that keep a fact's words and still misuse them, as in `the trail is the best month in August`."""

import re
from collections.abc import Iterator, Sequence

from nlg_recipes.languages.en import word_classes
from nlg_recipes.languages.en.kinship import DISPENSABLE, are_kin
from nlg_recipes.languages.en.mentions import words
from nlg_recipes.languages.en.phrases import head_noun
from nlg_recipes.languages.en.values import is_future
from nlg_recipes.triples.facts import Fact

# What stands for values once they are masked, so that a name's own words and marks mislead no pattern.
_SUBJECT, _OBJECT, _SIBLING, _OTHER = "xsubject", "xobject", "xsibling", "xother"
_COPULAS = word_classes.word_set("was include includes including consists consisted named called")
_LINKS = DISPENSABLE | _COPULAS | {"s", "whose", _SUBJECT, _SIBLING}
# The people who may turn into their verb. A film's director directed it, but a contract's buyer has not bought it.
_AGENTS = word_classes.word_set(
    """architect author cinematography coach composer conductor creator designer director editing editor host leader
    manager music narrator organiser organizer owner performer presenter screenwriter sponsor translator writer"""
)
_PLANNED = word_classes.word_set("cancellation delivery expiration expiry maturity payment renewal termination")
_VERB = r"(?:is|was|has|had|are|were|does|did|can|may|should|[a-z]{3,}(?:s|ed))"
# An attribute is the subject here, so a second verb would speak of it: `its method is X and has two rooms`.
_ATTRIBUTE_THEN_VERB = re.compile(
    rf"(?:(?:xother's?|\b[Ii]ts)(?: [a-z-]+){{1,4}}|\b[Tt]he(?: [a-z-]+){{1,4}} of (?:the )?xother) (?:is|was|are) "
    rf"(?:an? |the )?xother(?:, | and |, and )(?P<verb>{_VERB}) "
)
_LIST_THEN_VERB = re.compile(r"(\bhas (?:an? |\d)(?:[^,.]|[,.]\d)+), ((?:an? |\d)(?:[^,.]|[,.]\d)+?),? and (is|was) ")


def misbuilt(fact: Fact, facts: Sequence[Fact], drafted: str, text: str) -> Iterator[str]:
    """How the text misuses the noun of a fact whose predicate the editor has not learnt."""
    is_attribute = fact.clause.form == "attribute"
    telling = [word for word in words(fact.clause.words) if word not in DISPENSABLE]
    present = {word for word in words(text) if word.endswith("ing")} - set(words(drafted))
    if fact.clause.pattern.endswith(" by {object}") and any(
        are_kin(wanted, word) for wanted in telling for word in present
    ):
        yield f"changes the voice of {fact.triple.predicate}"
    if (
        fact.clause.form == "sentence"
        and fact.value.kind in ("yes", "no")
        and re.search(r"(?:allowed|permitted) for ", text)
    ):
        yield f"turns {fact.triple.predicate} round"
    if not telling or not (is_attribute or fact.clause.pattern.startswith("has ")) or fact.object not in drafted:
        return
    masked = _masked(text, facts, fact)
    found, noun = words(masked), re.escape(fact.clause.words.lower())
    if _OBJECT not in found:  # the value is spelled another way, which other rules judge
        return

    def tells(word: str) -> bool:
        return word != "a" and any(are_kin(wanted, word) for wanted in telling)

    shared = {word for other in facts if other.object == fact.object for word in words(other.clause.words)}
    content = [word for word in found if tells(word) or not (word in _LINKS or any(are_kin(s, word) for s in shared))]
    is_listed = sum(other.clause == fact.clause for other in facts) > 1 and fact.clause.form == "attribute"
    beside = [content[max(0, at - 1) : at + 2] for at, word in enumerate(content) if word == _OBJECT]
    if not any(tells(word) for near in [*beside, words(fact.object)] for word in near) and not (
        is_listed and _OTHER in found
    ):
        yield f"parts {fact.object} from {fact.triple.predicate}"
    if sum(map(tells, found)) > sum(map(tells, words(_masked(" ".join([drafted] * (1 + is_listed)), facts, fact)))):
        yield f"repeats {fact.triple.predicate}"
    if (
        re.search(rf"\ban? {noun}", masked)
        and word_classes.is_plural(head_noun(telling))
        and f"a {noun}" not in drafted
    ):
        yield f"counts {fact.triple.predicate}"
    if not is_attribute:
        return
    is_it = rf"(?:{_SUBJECT},?|\b[Ii]t|which|\band) (?:is|was|are) (?:in )?(?:an?|the) (?:{noun}\b|{_OBJECT} {noun}\b)"
    if re.search(rf"{is_it}|(?:{_SUBJECT}|\ban?) {noun} (?:is|was|are)\b", masked):
        yield f"makes the subject its own {fact.triple.predicate}"
    nouns = {word_classes.singular(word) for word in words(fact.clause.words)}
    changed = {word for word in found if tells(word) and word_classes.singular(word) not in nouns} - set(words(drafted))
    if not nouns & _AGENTS and not all(_tells_event(verb, nouns, fact) for verb in changed):
        yield f"makes a verb of {fact.triple.predicate}"


def _tells_event(verb: str, nouns: set[str], fact: Fact) -> bool:
    """Whether a verb says that the noun's event took place, as `was detained` does for `place of detention`.

    A `product` is not what `produces`, a `license` not who `licensed`, and on its `renewal date` nothing `was renewed`.
    """
    is_derived = word_classes.verb_lemma(verb) not in nouns and not any(noun.endswith(("er", "or")) for noun in nouns)
    return word_classes.is_past(verb) and is_derived and not nouns & _PLANNED and not is_future(fact.value)


def misjoined(facts: Sequence[Fact], drafted: str, text: str) -> Iterator[str]:
    """A verb that is joined to the wrong subject."""
    joined = _ATTRIBUTE_THEN_VERB.search(_masked(text, facts))
    is_verb = joined and (not joined["verb"].endswith("s") or not word_classes.is_noun(joined["verb"]))
    if joined and (is_verb or f" {joined['verb']} " in drafted) and joined[0] not in _masked(drafted, facts):
        yield "joins a verb to the wrong subject"


def parallel(text: str) -> str:
    """`has a mass, a diameter and was minted` becomes `has a mass and a diameter, and was minted`."""
    return _LIST_THEN_VERB.sub(r"\1 and \2, and \3 ", text)


def _masked(text: str, facts: Sequence[Fact], focus: Fact | None = None) -> str:
    names = {
        value: _OTHER
        for fact in facts
        for value in (fact.subject, fact.object)
        if value != fact.value.text or fact.value.kind not in ("yes", "no")
    }
    if focus:
        names |= {
            fact.object: _SIBLING for fact in facts if (fact.subject, fact.clause) == (focus.subject, focus.clause)
        }
        names |= {focus.subject: _SUBJECT, focus.object: _OBJECT}
    lowered = {name.lower(): mask for name, mask in names.items()}
    pattern = "|".join(map(re.escape, sorted(lowered, key=len, reverse=True)))
    return re.sub(
        rf"(?<!\w)(?:{pattern})(?!\w)", lambda m: lowered.get(m[0].lower(), _OTHER), text, flags=re.IGNORECASE
    )
