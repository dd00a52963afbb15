"""The draft: the clauses of a plan's facts, joined into sentences by rule."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from nlg_recipes.languages.en import word_classes as word
from nlg_recipes.languages.en.articles import GENERAL_ENDINGS, as_subject
from nlg_recipes.languages.en.filling import Possession, Said, possession, sentence, verb_phrases
from nlg_recipes.languages.en.phrases import listed
from nlg_recipes.languages.en.referents import has_died, is_label, is_plural, kind_of, suggests_person
from nlg_recipes.triples.facts import Clause, Fact, Passage, facts_of


class _Topic(NamedTuple):
    """A subject, and what one sentence says of it."""

    subject: str
    kind: str | None
    has_died: bool  # then all that is said of it is past
    is_plural: bool
    said: list[Said]

    @property
    def name(self) -> str:
        return as_subject(self.subject)

    @property
    def pronouns(self) -> tuple[str, str]:
        return ("they", "their") if self.is_plural else ("it", "its")

    def verbs(self, said: Sequence[Said]) -> str:
        return verb_phrases(said, self.subject, self.has_died, self.is_plural)


def draft(passage: Passage) -> list[str]:
    """A sentence for each of the passage's."""
    facts, sentences = facts_of(passage), []
    before: Sequence[_Topic] = ()
    names = {fact.subject for fact in facts}
    for given in passage:
        planned = [fact._replace(leads_on=fact.object in names) for fact in given]
        subjects = list(dict.fromkeys(fact.subject for fact in planned))
        topics = [
            _Topic(
                subject,
                kind_of(subject, facts),
                has_died(subject, facts),
                is_plural(subject, facts),
                _by_clause(planned, subject, subjects[place + 1 :], names),
            )
            for place, subject in enumerate(subjects)
        ]
        in_focus = _in_focus(before, topics[0], names)
        values = [value for fact in planned for value in (fact.subject, fact.object)]
        sentences.append(_finished(_with_closing_commas(_joined(topics, in_focus, names), values), values))
        before = topics
    return sentences


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") and word.is_plural(name.split()[-1].lower()) else f"{name}'s"


def _form(clause: Clause) -> str:
    """`verb`, `sentence`, or `owned` for whatever can follow `its` or `whose`."""
    is_owned = clause.pattern.startswith("the ") and " of {subject} " in clause.pattern and not clause.is_users
    return "owned" if clause.form == "attribute" or is_owned else clause.form


def _by_clause(facts: Sequence[Fact], subject: str, later_subjects: Sequence[str], subjects: set[str]) -> list[Said]:
    groups: dict[tuple[Clause, bool], list[Fact]] = {}
    for fact in facts:
        if fact.subject == subject:  # a date is not listed with a place, though both are `born in`
            groups.setdefault((fact.clause, fact.clause.form == "verb" and fact.value.kind == "date"), []).append(fact)
    said = [Said(clause, group) for (clause, _), group in groups.items()]
    leading_on = [item for item in said if item.facts[-1].object in later_subjects[:1]]
    # What the subject is comes first, and last what the next subject is to it, where `which` can follow.
    # Any other subject comes late too, because no `its` can follow it.
    said.sort(
        key=lambda item: (item in leading_on, "{a}" not in item.clause.pattern, item.facts[-1].object in subjects)
    )
    # After `its priority is high`, an `it` could be the priority. So verbs come before attributes.
    forms = sorted(("verb", "owned", "sentence"), key=lambda form: bool(leading_on) and form == _form(said[-1].clause))
    return sorted(said, key=lambda item: forms.index(_form(item.clause)))


def _in_focus(before: Sequence[_Topic], topic: _Topic, subjects: set[str]) -> str | None:
    """The subject, if an opening `it` can only be that. After `its owner is Acme` it could be Acme."""
    if [earlier.subject for earlier in before] != [topic.subject]:
        return None
    said = before[0].said
    only_names = all(_form(clause) != "verb" for clause, _ in said) and _is_rival(said[-1])
    # Several attributes have had an `its` already, and a reader keeps to it for more of them.
    continues_its = len(said) > 1 and all(_form(clause) == "owned" for clause, _ in [*said, *topic.said])
    return topic.subject if (continues_its or not only_names) and said[-1].facts[-1].object not in subjects else None


def _is_rival(said: Said) -> bool:
    """Whether the clause's value is a named thing, which a reader may take a later `it` for."""
    fact = said.facts[-1]
    return fact.value.kind == "name" and fact.object[0].isupper() and len(fact.object) > 3


def _joined(topics: Sequence[_Topic], in_focus: str | None, subjects: set[str]) -> str:
    text = _about(topics[0], topics[0].subject == in_focus, subjects)
    for before, topic in pairwise(topics):
        if _ends_with(text, before, topic.subject) and (relative := _relative(topic)):
            text += f", {relative}"
        else:
            said = _about(topic, False, subjects)
            text += f"{'; ' if ', and ' in said or ', and ' in text else ', and '}{said}"
    return text


def _ends_with(text: str, topic: _Topic, name: str) -> bool:
    """Whether `which` could only mean this name. It could not after `New York` for York, nor after a list."""
    ending = [facts for _, facts in topic.said if text.lower().endswith(f" {facts[-1].object.lower()}")]
    return bool(ending) and all(len(facts) == 1 and facts[0].object.lower() == name.lower() for facts in ending)


def _about(topic: _Topic, in_focus: bool, subjects: set[str]) -> str:
    """All clauses of one subject. `in_focus` says that a pronoun can stand for it from the start."""
    runs = [(form, list(run)) for form, run in groupby(topic.said, key=lambda said: _form(said.clause))]
    if _takes_whose(topic, runs, subjects):
        owned, verbs = (dict(runs)[form] for form in ("owned", "verb"))
        return f"{topic.name}, {_relative(topic._replace(said=owned))}, {topic.verbs(verbs)}"
    parts, is_it = list[str](), topic.kind == "thing" and in_focus
    for form, run in runs:
        for place, said in enumerate(run[-1:] if form == "verb" else run):
            if form == "verb":
                parts.append(f"{topic.pronouns[0] if is_it else topic.name} {topic.verbs(run)}")
            elif form == "owned":
                parts.append(_owned(possession(said, topic.has_died), topic, is_it, run[place - 1] if place else None))
            else:
                is_last = said.clause.pattern.endswith(" for {subject}") and not said.clause.is_users
                parts.append(sentence(said, "it" if is_it and is_last and topic.pronouns[0] == "it" else topic.name))
            is_it = topic.kind == "thing" and said.facts[-1].object not in subjects and form != "sentence"
    return listed(parts, ", and ")


def _takes_whose(topic: _Topic, runs: Sequence[tuple[str, list[Said]]], subjects: set[str]) -> bool:
    """`whose` needs to know neither whether the subject is a person nor of which gender, and cannot be misread."""
    by_form = dict(runs)
    if by_form.keys() != {"owned", "verb"} or len(by_form["owned"]) > 3:
        return False
    if not all(possession(said, topic.has_died).takes_owner for said in by_form["owned"]):
        return False
    return topic.kind != "thing" or runs[0][0] == "owned" or by_form["verb"][-1].facts[-1].object in subjects


def _owned(owned: Possession, topic: _Topic, is_it: bool, before: Said | None) -> str:
    """`its width`, `the width of the desk` or `Ann's role`. `before` is the attribute that it follows."""
    if is_it and owned.takes_owner:
        return f"{topic.pronouns[1]} {owned.noun} {owned.rest}"
    may_be_person = topic.kind == "person" or (not topic.kind and suggests_person(topic.subject))
    if is_it or (before and not _is_rival(before) and not topic.kind and not may_be_person):
        return f"the {owned.noun} {owned.rest}"
    if not owned.takes_owner:
        return f"the {owned.noun} for {topic.name} {owned.rest}"
    if owned.preposition and topic.kind != "person" and (not before or topic.kind == "thing"):
        return f"the {owned.noun} {owned.preposition} {topic.name} {owned.rest}"
    return f"{possessive(topic.name)} {owned.noun} {owned.rest}"


def _relative(topic: _Topic) -> str | None:
    forms = [_form(said.clause) for said in topic.said]
    owned = [possession(said, topic.has_died) for said, form in zip(topic.said, forms, strict=True) if form == "owned"]
    verbs = [said for said, form in zip(topic.said, forms, strict=True) if form == "verb"]
    if "sentence" in forms or (verbs and not topic.kind) or not all(item.takes_owner for item in owned):
        return None
    parts = [f"whose {item.noun} {item.rest}" for item in owned]
    if verbs:
        said = f"{'who' if topic.kind == 'person' else 'which'} {topic.verbs(verbs)}"
        parts.insert(0 if forms[0] == "verb" else len(parts), said)
    return listed(parts)


def _with_closing_commas(text: str, values: Sequence[str]) -> str:
    """`in Austin, Texas, and` and `Flat 9, Orchard Court, is`. A title such as `Goodbye, Summer` opens no aside."""
    for value in sorted({value for value in values if re.search(r", [A-Z\d]", value)}):
        first = value.partition(", ")[0].split() or [value]
        is_address = is_label(first[-1]) or first[0].isdigit()
        name = re.escape(value)
        placed = name if is_address else rf"\b(?:in|at|from|to|of) (?:the )?{name}|{name}(?= and )"
        text = re.sub(rf"(?:{placed})(?= [a-z])", r"\g<0>,", text)
    return text


def _finished(text: str, values: Sequence[str]) -> str:
    """With a capital and a full stop. A name such as `iPhone` or `tidewire` keeps its small letter."""
    first = re.split(r"[ ,']", text)[0]
    is_name = any(text.startswith(value) and not text[len(value) :][:1].isalnum() for value in values)
    is_numbered = re.match(r"[a-z]+ \d+\b(?![.,]\d)", text)  # `gritter 2`
    is_word = word.is_known(first) or first in word.DETERMINERS or (first.islower() and first.endswith(GENERAL_ENDINGS))
    if not is_name or is_numbered or is_word:
        text = text[0].upper() + text[1:]
    return text if text.removesuffix('"').endswith((".", "!", "?")) else f"{text}."
