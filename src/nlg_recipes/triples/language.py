"""What the code for triples asks of a language."""

from collections.abc import Collection, Sequence
from typing import Protocol

from nlg_recipes.triples.facts import Fact, Passage
from nlg_recipes.triples.graph_words import GraphWords
from nlg_recipes.triples.topical import Topic
from nlg_recipes.triples.triple import Triple
from nlg_recipes.triples.wording import Pattern


class TripleLanguage(Protocol):
    graph_words: GraphWords

    def fact(self, triple: Triple, pattern: Pattern | None = None) -> Fact | None:
        """A triple as its source spells it, read and worded. None if its value is empty."""

    def clause(self, fact: Fact) -> str:
        """The fact as a sentence of its own."""

    def draft(self, passage: Passage) -> list[str]:
        """A sentence by rule for each sentence of a plan. It says all of its facts, and nothing else."""

    def with_pronoun(self, before: Sequence[Fact], previous: str, facts: Sequence[Fact], text: str) -> str:
        """A text that was written alone, with a pronoun for its subject if that is safe after the `previous` sentence.

        That sentence states the facts `before`, and the text opens with these `facts`.
        """

    def continued(
        self, first: str, before: Sequence[Fact], second: str, facts: Sequence[Fact], context: Sequence[Fact]
    ) -> str:
        """Two texts, with the last sentence of the first and the first of the second made one.

        These state the facts `before` and `facts`, each of one subject. `context` has all of the passage's.
        """

    def lacks(self, fact: Fact, text: str) -> bool:
        """Whether the fact's subject or value is absent from the text, in every way of writing it."""

    def changes(self, passage: Passage, text: str, familiar: Collection[str]) -> list[str]:
        """What an edit of the passage's draft has lost or added, as far as rules can tell.

        Only the `familiar` predicates may be said in other words than the draft's or their own.
        """

    def keeps_words(self, fact: Fact, text: str) -> bool:
        """Whether the text says the fact's predicate in its own words, or in those of its clause."""

    def kept_words(self, fact: Fact, text: str) -> list[str]:
        """Those of the predicate's own words that the text has, as `wrote in` has one of `writing language`."""

    def implies_kind(self, word: str) -> bool:
        """Whether one of the `new_words` says what kind of thing a subject is, as `painted` does."""

    def new_words(self, facts: Sequence[Fact], text: str) -> list[str]:
        """The lemmas of the text's content words that come from none of the facts."""

    def overreach(self, facts: Sequence[Fact], drafted: str, text: str) -> list[str]:
        """The ways in which an edit of a drafted sentence does more than mend its function words and inflection."""

    def only_adds_articles(self, drafted: str, text: str) -> bool:
        """Whether the text is the drafted sentence with more articles."""

    def with_same_articles(self, facts: Sequence[Fact], drafted: Sequence[str], edited: Sequence[str]) -> list[str]:
        """A passage's edited sentences, in all of which a subject has the article that an edit gave it in one."""

    def without_guessed_gender(self, text: str, facts: Sequence[Fact]) -> str:
        """The text with a person's name for any pronoun whose gender the facts do not give."""

    def mended(self, text: str, facts: Sequence[Fact]) -> str:
        """An edit without the slips that a rule can put right, a guessed gender among them."""

    def sentences(self, text: str, facts: Sequence[Fact | Triple] = ()) -> list[str]:
        """The text's sentences. A full stop inside one of the facts' values ends none."""

    def words(self, text: str) -> Sequence[str]:
        """Words without case or accents, and numbers in one spelling."""

    def same_word(self, wanted: str, word: str) -> bool:
        """Whether two such words are equal, or apart by an ending."""

    def find_value(self, value: str, words: Sequence[str]) -> tuple[float, int]:
        """The share of a plain value that the words hold, and the place of its best mention."""

    def missing_values(self, triples: Sequence[Triple], text: str) -> set[str]:
        """The subjects and objects of plain triples that the text lacks."""

    def topic(self, predicate: str) -> Topic | None:
        """What a plain predicate is about, if its words tell."""

    def names_class(self, predicate: str) -> bool:
        """Whether a plain predicate says what its subject is, as `instance of` does."""

    def is_common(self, word: str) -> bool:
        """Whether a model writes this lower-case word of its own accord."""

    def source_date(self, value: str) -> str:
        """An ISO date as the models that read bare triples were shown it. Another value stays."""
