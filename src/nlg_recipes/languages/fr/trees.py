"""French, as the code for trees asks for it: the default language, with a dictionary and the rules of spelling."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Self

from nlg_recipes.languages.default.trees import DefaultTrees
from nlg_recipes.languages.fr import conventions, missing_features, neighbours, spacing
from nlg_recipes.languages.fr.agreement import FrenchAgreement
from nlg_recipes.languages.fr.dictionary import conjugate, decline
from nlg_recipes.languages.fr.pronouns import function_word_forms
from nlg_recipes.trees.identification import closed_class_of
from nlg_recipes.trees.language import Agreement
from nlg_recipes.trees.tree import Token, Tree, parse_feats


class FrenchTrees(DefaultTrees):
    question_words: Collection[str] = frozenset(
        {"qui", "quoi", "dont", "où", "lequel", "auquel", "quel", "comment", "pourquoi", "combien"}
    )
    agreement: Agreement = FrenchAgreement()

    def learn(self, sentences: Iterable[tuple[Tree, str]]) -> Self:
        return self.knowing({"closed_class": closed_class_of(tree for tree, _ in sentences)})

    def as_learnt(self, tree: Tree, relations: Collection[str]) -> Tree:
        tree = conventions.with_agreement(missing_features.filled_in(tree))
        return tree if not relations or "aux:tense" in relations else conventions.as_ud23(tree)

    def regular_forms(self, lemma: str, upos: str, xpos: str, feats: str) -> tuple[str, ...]:
        return _paradigm(lemma, upos, feats) or (lemma,)

    def for_model(self, word: str) -> str:
        return _plain(word)

    def is_common_word(self, token: Token) -> bool:
        return True

    def respell(self, tokens: list[Token]) -> list[Token]:
        return neighbours.respell(tokens)

    def natural_text(self, tokens: Sequence[Token]) -> str:
        return spacing.natural_text(tokens)


@lru_cache(maxsize=65536)
def _paradigm(lemma: str, upos: str, feats: str) -> tuple[str, ...]:
    features = parse_feats(feats)
    if upos in ("VERB", "AUX"):
        return tuple(conjugate(lemma, features))
    if upos in ("NOUN", "ADJ"):
        return tuple(decline(lemma, upos, features))
    return tuple(function_word_forms(lemma, upos, features)) if upos in ("DET", "PRON") else ()


@lru_cache(maxsize=65536)
def _plain(word: str) -> str:
    """Without accents or an elision's apostrophe, a word takes fewer of an English model's subwords."""
    if len(word) < 3 and not word.endswith("'"):  # `à` is not `a`, nor `où` `ou`
        return word
    letters = unicodedata.normalize("NFD", word.removesuffix("'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).strip() or word
