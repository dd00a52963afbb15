"""English, as the code for triples is handed it."""

import re
from collections.abc import Sequence

from nlg_recipes.languages.en import copy_edits, draft, fidelity, mentions, values
from nlg_recipes.languages.en.answers import asks_yes_or_no
from nlg_recipes.languages.en.clauses import Shape, clause_for
from nlg_recipes.languages.en.graph_words import EnglishGraphWords
from nlg_recipes.languages.en.predicates import read_predicate
from nlg_recipes.languages.en.relations import VERBS
from nlg_recipes.languages.en.segmentation import split_sentences
from nlg_recipes.languages.en.word_classes import word_set
from nlg_recipes.triples.facts import Clause, Fact
from nlg_recipes.triples.graph_words import GraphWords
from nlg_recipes.triples.triple import Triple
from nlg_recipes.triples.values import Value, read_value
from nlg_recipes.triples.wording import Pattern

_NOT_KNOWN = word_set("unknown none tbd tba unspecified")
_COMMON = word_set("the and was are his her has had for its who she but not one all can born from with that also")


class English:
    """`TripleLanguage` says what each method does."""

    graph_words: GraphWords = EnglishGraphWords()
    draft = staticmethod(draft.draft)
    lacks = staticmethod(fidelity.lacks)
    changes = staticmethod(fidelity.changes)
    overreach = staticmethod(copy_edits.overreach)
    without_guessed_gender = staticmethod(fidelity.without_guessed_gender)
    mended = staticmethod(fidelity.mended)
    words = staticmethod(mentions.words)
    same_word = staticmethod(mentions.same_word)
    find_value = staticmethod(mentions.find_value)
    missing_values = staticmethod(mentions.missing_values)
    source_date = staticmethod(values.source_date)

    def fact(self, triple: Triple, pattern: Pattern | None = None) -> Fact | None:
        predicate = read_predicate(triple.predicate)
        value = read_value(triple.object, predicate.is_identifier)
        if value.kind == "number" and not value.unit and not pattern:
            predicate = read_predicate(triple.predicate, of_number=True)
        value = values.reread(value, predicate, "yes" in pattern if pattern else asks_yes_or_no(predicate.words))
        if value.kind == "nothing":
            return None
        if worded := pattern and (pattern.get(value.kind) or pattern.get("any")):
            clause = _users_clause(worded)
        else:
            clause = clause_for(predicate.words, _shape(value))
            if value.text.lower() == "none" and clause.form == "attribute":
                value = Value("no", value.text)
                clause = Clause("verb", f"has no {clause.pattern}")
            elif value.unit.strip().lower() == predicate.text:  # `calories: 240 calories`
                clause = Clause("verb", "has {object}")
            elif value.text.lower() in _NOT_KNOWN and clause.form != "attribute":  # or someone `died on unknown`
                return None
        subject = values.spaced_words(read_value(triple.subject))
        said = subject.prefix + subject.text + subject.unit
        said = values.say(subject) if subject.date and subject.date.day else said
        return Fact(triple.plain(), said or triple.subject, values.say(value, predicate), value, clause)

    def clause(self, fact: Fact) -> str:
        return self.draft([[fact]])[0]

    def sentences(self, text: str, facts: Sequence[Fact | Triple] = ()) -> list[str]:
        fields = (fact.plain() if isinstance(fact, Triple) else (fact.subject, fact.object) for fact in facts)
        known, joined = "\n".join(field for group in fields for field in group), list[str]()
        for sentence in split_sentences(text):
            across = joined and " ".join([joined[-1].split()[-1].lstrip('"('), sentence.split()[0].rstrip('.,")')])
            if across and across in known:  # as in `Proc. Natl. Acad.`
                joined[-1] += f" {sentence}"
            else:
                joined.append(sentence)
        return joined

    def names_class(self, predicate: str) -> bool:
        return "{a}" in VERBS.get(predicate, "")

    def is_common(self, word: str) -> bool:
        return word in _COMMON


def _shape(value: Value) -> Shape:
    if value.kind in ("yes", "no"):
        return Shape(answer=value.kind == "yes")
    is_count = value.kind == "number" and not value.prefix and not value.unit and "." not in value.text
    time = values.time_preposition(value)
    is_number = value.kind == "number" and not (time and value.unit)
    count = (1 if value.text == "1" else 2) if is_count else None
    return Shape(
        None,
        is_number,
        count,
        time,
        bool(time) and values.is_future(value),
        is_count and bool(time),
        bool(re.fullmatch("[a-z]{3,}ly", value.text)),
    )


def _users_clause(pattern: str) -> Clause:
    rest = pattern.removeprefix("{subject} ")
    return Clause("sentence", pattern, True) if "{subject}" in rest else Clause("verb", rest, True)
