"""English, as the code for triples is handed it."""

from collections.abc import Sequence

from nlg_recipes.languages.en import clauses, copy_edits, draft, fidelity, joining, mentions, rewording, topics, values
from nlg_recipes.languages.en.clauses.known import names_class
from nlg_recipes.languages.en.graph_words import EnglishGraphWords
from nlg_recipes.languages.en.segmentation import split_sentences
from nlg_recipes.languages.en.word_classes import word_set
from nlg_recipes.triples.facts import Fact
from nlg_recipes.triples.graph_words import GraphWords
from nlg_recipes.triples.triple import Triple
from nlg_recipes.triples.wording import Pattern

_COMMON = word_set("the and was are his her has had for its who she but not one all can born from with that also")


class English:
    """`TripleLanguage` says what each method does."""

    graph_words: GraphWords = EnglishGraphWords()
    draft = staticmethod(draft.draft)
    with_pronoun = staticmethod(joining.with_pronoun)
    continued = staticmethod(joining.continued)
    lacks = staticmethod(fidelity.lacks)
    changes = staticmethod(fidelity.changes)
    keeps_words = staticmethod(rewording.keeps_words)
    kept_words = staticmethod(rewording.kept_words)
    implies_kind = staticmethod(rewording.implies_kind)
    new_words = staticmethod(rewording.new_words)
    overreach = staticmethod(copy_edits.overreach)
    only_adds_articles = staticmethod(copy_edits.only_adds_articles)
    with_same_articles = staticmethod(copy_edits.with_same_articles)
    without_guessed_gender = staticmethod(fidelity.without_guessed_gender)
    mended = staticmethod(fidelity.mended)
    topic = staticmethod(topics.topic)
    words = staticmethod(mentions.words)
    same_word = staticmethod(mentions.same_word)
    find_value = staticmethod(mentions.find_value)
    missing_values = staticmethod(mentions.missing_values)
    source_date = staticmethod(values.source_date)

    def fact(self, triple: Triple, pattern: Pattern | None = None) -> Fact | None:
        predicate, value = values.read_object(triple, pattern)
        if value.kind == "nothing":
            return None
        subject = values.say_subject(triple.subject)
        worded = pattern and (pattern.get(value.kind) or pattern.get("any"))
        if not (
            said := (clauses.users_clause(worded), value) if worded else clauses.clause_of(subject, predicate, value)
        ):
            return None
        clause, value = said
        return Fact(triple.plain(), subject, values.say(value, predicate), value, clause)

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
        return names_class(predicate)

    def is_common(self, word: str) -> bool:
        return word in _COMMON
