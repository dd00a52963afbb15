"""What the code for trees asks of a language. `nlg_recipes.languages.tree_language(code)` gives one."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Protocol, Self

from nlg_recipes.trees.tree import Phrase, Token, Tree
from nlg_recipes.trees.word import Word


class Agreement(Protocol):
    """What keeps a tree grammatical while it is edited. The methods change words in place."""

    def adopt(self, word: Word) -> None:
        """Fill in the features that a word's lemma and tags imply. It is new to the editor."""

    def precedes_head(self, dependent: Word) -> bool:
        """The side on which a new dependent usually stands."""

    def set_lemma(self, word: Word, lemma: str) -> None:
        """Give a word another lemma, and make the words that depend on it follow."""

    def set_features(self, word: Word, features: Mapping[str, str]) -> None:
        """Give a word these features, and make the words that depend on them follow. It may raise `NlgError`."""

    def follow_dependent(self, head: Word, dependent: Word) -> None:
        """Make a word's phrase follow the loss or the gain of a dependent. A lost one has no head."""


class TreeLanguage(Protocol):
    code: str  # such as `en`; a checkpoint records it
    question_words: Collection[str]  # lemmas in lower case that move their phrase to the front of a clause
    function_words: Sequence[str]  # what a sentence may need though its tree has no node for it
    capitalized_words: Collection[str]  # function words that have a capital wherever they stand
    closed_class: Collection[str]  # the lemmas by which a tree is known to be in this language, in lower case
    agreement: Agreement
    # Whether a new checkpoint drafts with `FamilyRanker` and `FormChooser`, which its model then defers to.
    ranks_families: bool
    learnt: dict[str, Any]  # what it has counted from a treebank, which a checkpoint stores as JSON

    def learn(self, sentences: Iterable[tuple[Tree, str]]) -> Self:
        """The language with what these teach it: training trees with their answers, each with its natural text."""

    def knowing(self, learnt: dict[str, Any]) -> Self:
        """The language with what a checkpoint has stored."""

    def as_ud(self, tree: Tree) -> Tree:
        """A parser's tree as plain UD: with lemmas, and with UD's relations for those of another scheme."""

    def as_learnt(self, tree: Tree, relations: Collection[str]) -> Tree:
        """A UD or shallow tree in the conventions of the treebanks that had these relations."""

    def regular_forms(self, lemma: str, upos: str, xpos: str, feats: str) -> tuple[str, ...]:
        """The forms that grammar allows for a word with these tags, the likeliest first. There is always one."""

    def all_forms(self, lemma: str, upos: str) -> Iterable[str]:
        """Every form of a lemma, whatever its features."""

    def suit_neighbours(self, tree: Tree, order: Sequence[int], forms: Sequence[str]) -> list[str]:
        """Each node's form, changed where it depends on the word beside it. `order` has the nodes left to right."""

    def to_deep(self, tree: Tree) -> Tree:
        """The deep tree of a UD tree, in sentence order."""

    def spell_out(self, tree: Tree, families: list[list[int]], forms: Sequence[str]) -> tuple[list[str], list[Phrase]]:
        """For each node of a deep tree, its inflected form, and its ordered family with function words added."""

    def for_model(self, word: str) -> str:
        """A word as the neural model reads and writes it. The sentence gets the real word back."""

    def is_common_word(self, token: Token) -> bool:
        """Whether a word whose lemma is in lower case needs no capital of its own, as `Zambian` does."""

    def respell(self, tokens: list[Token]) -> list[Token]:
        """A finished sentence, with what is certain of its words' spelling put right, whoever chose their forms."""

    def natural_text(self, tokens: Sequence[Token]) -> str:
        """The tokens with the spacing of written text."""
