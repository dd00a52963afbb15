"""The draft: the clauses of a plan's facts, joined into sentences by rule."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from nlg_recipes.languages.en import word_classes as word
from nlg_recipes.languages.en.articles import classified, counted, named
from nlg_recipes.languages.en.phrases import head_noun
from nlg_recipes.languages.en.relations import IMPERSONAL, PERSONAL, THING_NOUNS
from nlg_recipes.triples.facts import Clause, Fact, Passage, facts_of

_PEOPLE = word.word_set("human person man woman patient employee")
_KINDS = word.word_set("category class form genre job kind occupation position rank role status style title type")
_SLOT = re.compile(r"\{(subject|object|a)\}")
_THING_NAME = re.compile(r".*\d.*|The .*")

Said = tuple[Clause, list[Fact]]  # the facts of one subject and one clause, whose objects are listed


def draft(passage: Passage) -> list[str]:
    """A sentence for each of the passage's."""
    facts, sentences = facts_of(passage), []
    previous: set[str] = set()
    for planned in passage:
        subjects = list(dict.fromkeys(fact.subject for fact in planned))
        text, values = "", [value for fact in planned for value in (fact.subject, fact.object)]
        for place, subject in enumerate(subjects):
            said = _by_clause([fact for fact in planned if fact.subject == subject], subjects[place + 1 :])
            kind = kind_of(subject, facts)
            # After `New York`, a clause about York must name it.
            follows = max((value for value in values if text.endswith(f" {value}")), key=len, default="") == subject
            relative = follows and _relative(said, kind, subject)
            if relative:
                text += f", {relative}"
            else:
                known = not place and previous == {subject} and kind == "thing"
                text += f"{', and ' if place else ''}{_about(subject, said, kind, known)}"
        sentences.append(_finished(text, values))
        previous = set(subjects)
    return sentences


def kind_of(subject: str, facts: Sequence[Fact]) -> str | None:
    """`person`, `thing`, or None where the facts do not tell. A name's sound is never evidence."""
    words = {part for fact in facts if fact.subject == subject for part in fact.triple.predicate.split()}
    classes = [fact.object for fact in facts if fact.subject == subject and "{a}" in fact.clause.pattern]
    heads = {head_noun(name.lower().rstrip(".").split() or [name]) for name in (subject, *classes)}
    if heads & THING_NOUNS and (classes or " " in subject) and not heads & _PEOPLE:
        return "thing"
    if heads & _PEOPLE or (words & PERSONAL and not re.search(r"\d", subject)):
        return "person"
    is_place = any(fact.object == subject and fact.clause.pattern.endswith(" in {object}") for fact in facts)
    return "thing" if words & IMPERSONAL or is_place or _THING_NAME.fullmatch(subject) else None


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") and word.is_plural(name.split()[-1].lower()) else f"{name}'s"


def _by_clause(facts: Sequence[Fact], later_subjects: Sequence[str]) -> list[Said]:
    said: dict[Clause, list[Fact]] = {}
    for fact in facts:
        said.setdefault(fact.clause, []).append(fact)
    forms = [clause.form for clause in said]

    def place(item: Said) -> tuple[bool, bool, int]:
        """What the subject is comes first, and last what the next subject is to it, where `which` can follow."""
        return item[1][-1].object in later_subjects[:1], "{a}" not in item[0].pattern, forms.index(item[0].form)

    return sorted(said.items(), key=place)


def _about(subject: str, said: Sequence[Said], kind: str | None, known: bool) -> str:
    """All clauses of one subject. `known` says that `it` can stand for the subject from the start."""
    name, parts = named(subject), list[str]()
    attributes = [item for item in said if item[0].form == "attribute"]
    verbs = [item for item in said if item[0].form == "verb"]
    if kind != "thing" and verbs and 0 < len(attributes) <= 3 and len(attributes) + len(verbs) == len(said):
        # `whose` needs to know neither whether the subject is a person nor of which gender.
        return f"{name}, {_relative(attributes, kind, subject)}, {_verbs(verbs, subject)}"
    for form, run in groupby(said, key=lambda item: item[0].form):
        items = list(run)
        if form == "verb":
            parts.append(f"{'it' if known else name} {_verbs(items, subject)}")
        for item in items if form != "verb" else ():
            if form == "sentence":
                is_last = item[0].pattern.endswith((" for {subject}", " with {subject}")) and not item[0].is_users
                parts.append(_sentence(item, "it" if known and is_last else name))
            elif known:
                parts.append(f"its {_attribute(item)}")
            elif item is not items[0]:
                parts.append(f"{'their' if kind == 'person' else 'the'} {_attribute(item)}")
            elif kind == "person" or _is_long(item[0]):
                parts.append(f"{possessive(name)} {_attribute(item)}")
            else:
                parts.append(f"the {_attribute(item, f' of {name}')}")
            known = kind == "thing"
        known = kind == "thing"
    return _listed(parts, ", and ")


def _relative(said: Sequence[Said], kind: str | None, subject: str) -> str | None:
    forms = {clause.form for clause, _ in said}
    if forms == {"attribute"}:
        return _listed([f"whose {_attribute(item)}" for item in said])
    return f"{'who' if kind == 'person' else 'which'} {_verbs(said, subject)}" if forms == {"verb"} and kind else None


def _verbs(said: Sequence[Said], subject: str) -> str:
    phrases = [_filled(clause.pattern, named(subject), facts) for clause, facts in said]
    noun = head_noun(subject.split()) if subject[1:].islower() else ""  # `Hard drives`, but not `Dunlow Mills`
    if word.is_noun(noun.lower()) and word.is_plural(noun.lower()):
        phrases = [
            phrase if clause.is_users else _plural_verb(phrase)
            for phrase, (clause, _) in zip(phrases, said, strict=True)
        ]
    return _listed(list(_sharing_has(phrases)))


def _sharing_has(phrases: Sequence[str]) -> Iterator[str]:
    """`has a width of 2 m and a depth of 1 m`."""
    for shares, run in groupby(
        phrases, key=lambda phrase: bool(re.match(r"has (?!been|not?\b|\w+ed\b)(?!.* its )", phrase))
    ):
        group = list(run)
        yield from [f"has {_listed([phrase[4:] for phrase in group])}"] if shares else group


def _plural_verb(phrase: str) -> str:
    verb, _, rest = phrase.partition(" ")
    forms = {"is": "are", "was": "were", "has": "have", "does": "do"}
    return f"{forms.get(verb) or (word.verb_lemma(verb) if word.may_be_present_verb(verb) else verb)} {rest}".strip()


def _attribute(said: Said, owner: str = "") -> str:
    """`width of the desk is 2 m`, or without an owner `width is 2 m`."""
    clause, facts = said
    words = clause.pattern.split()
    noun = head_noun(words)
    if len(facts) > 1 and word.is_noun(noun):
        words[words.index(noun)] = word.plural(noun)
    be = "are" if word.is_plural(noun) or (len(facts) > 1 and word.is_noun(noun)) else "is"
    if (
        be == "are"
        and len(facts) == 1
        and facts[0].value.kind == "name"
        and not re.search(",| and |s$", facts[0].object)
    ):
        be = "include"
    objects = _objects(facts, articles=noun not in _KINDS)
    # Unquoted, a sentence would run on, and a label would deny the clause: `its rating is not for children`.
    is_quoted = re.match(r"not (\w+ ){2}", objects) or re.search(r" [a-z]{4,}[.!?]$", objects)
    objects = f'"{objects}"' if is_quoted else objects
    return f"{' '.join(words)}{owner} {be} {objects}"


def _is_long(clause: Clause) -> bool:
    """Whether `of the subject` after the attribute would be misread: `the shelf life after opening of the jam`."""
    words = clause.pattern.split()
    return head_noun(words) != words[-1] and not (len(words) == 3 and words[1] == "of")


def _sentence(said: Said, name: str) -> str:
    clause, facts = said
    if len(facts) == 1 or not clause.pattern.startswith("{object}"):
        return _filled(clause.pattern, name, facts)
    if role := re.fullmatch(r"\{object\} is an? ([\w ]*?)(\w+) of \{subject\}", clause.pattern):
        return f"{_objects(facts)} are {role[1]}{word.plural(role[2])} of {name}"
    return _listed([_filled(clause.pattern, name, [fact]) for fact in facts], ", and ")


def _filled(pattern: str, name: str, facts: Sequence[Fact]) -> str:
    def fill(slot: re.Match[str]) -> str:
        if slot[1] == "a":
            return _listed([classified(fact.object) for fact in facts])
        if (
            re.search(r"\b(the|an?) (\w+ ){0,2}$", before := pattern[: slot.start()])
            and before.split()[-1] not in word.PREPOSITIONS
        ):
            return facts[0].subject if slot[1] == "subject" else _listed([fact.object for fact in facts])
        return name if slot[1] == "subject" else _objects(facts)

    if len(facts) > 1 and not facts[0].clause.is_users:  # `uses the languages`
        pattern = re.sub(r"(?<=\bthe )(\w+)(?= \{object)", lambda noun: word.plural(noun[1]), pattern)
    return _SLOT.sub(fill, pattern)


def _objects(facts: Sequence[Fact], articles: bool = True) -> str:
    objects = [counted(fact) if articles else named(fact.object, is_subject=False) for fact in facts]
    return (
        "; ".join(objects[:-1]) + f"; and {objects[-1]}"
        if len(objects) > 2 and ", " in "".join(objects)
        else _listed(objects)
    )


def _listed(parts: Sequence[str], conjunction: str = " and ") -> str:
    if len(parts) == 2 and " and " in parts[0]:
        conjunction = ", and "
    return parts[0] if len(parts) == 1 else f"{', '.join(parts[:-1])}{conjunction}{parts[-1]}"


def _finished(text: str, values: Sequence[str]) -> str:
    """With a capital and a full stop. A name such as `iPhone` or `tidewire` keeps its small letter."""
    first = re.split(r"[ ,']", text)[0]
    is_name = any(text.startswith(value) and not text[len(value) :][:1].isalnum() for value in values)
    if not is_name or word.is_known(first) or first in word.DETERMINERS:
        text = text[0].upper() + text[1:]
    return text if text.removesuffix('"').endswith((".", "!", "?")) else f"{text}."
