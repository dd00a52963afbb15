"""French, as the code for trees asks for it: the default language, with a dictionary and the rules of spelling."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Self

from nlg_recipes.languages.default.trees import DefaultTrees
from nlg_recipes.languages.fr import neighbours, spacing
from nlg_recipes.languages.fr.dictionary import conjugate, decline
from nlg_recipes.languages.fr.pronouns import by_role, function_word_forms
from nlg_recipes.trees.identification import closed_class_of
from nlg_recipes.trees.tree import Token, Tree, parse_feats

# The lemma by which the treebanks of UD 2.3 know each pronoun in every role.
_LEMMAS = {"il": "il", "elle": "il", "ils": "il", "elles": "il", "je": "il", "tu": "il", "moi": "soi", "toi": "soi"}
_OLDER_RELATIONS = {
    "aux:tense": "aux",
    "expl:subj": "expl",
    "expl:pv": "expl",
    "expl:comp": "expl",
    "expl:pass": "expl",
}


class FrenchTrees(DefaultTrees):
    question_words: Collection[str] = frozenset(
        {"qui", "quoi", "dont", "où", "lequel", "auquel", "quel", "comment", "pourquoi", "combien"}
    )

    def learn(self, sentences: Iterable[tuple[Tree, str]]) -> Self:
        return self.knowing({"closed_class": closed_class_of(tree for tree, _ in sentences)})

    def as_learnt(self, tree: Tree, relations: Collection[str]) -> Tree:
        """Current releases have subtypes and pronoun lemmas that UD 2.3 lacks."""
        if not relations or "aux:tense" in relations:
            return tree
        nodes = []
        for node, children in zip(tree.nodes, tree.children, strict=True):
            if node.upos == "PRON":
                is_stressed = bool(children) or node.features.get("Emph") == "Yes"
                if form := by_role(node.lemma, node.deprel, node.features, is_stressed):
                    node = node._replace(lemma=_LEMMAS.get(form, "le") if "Person" in node.features else form)
                elif node.lemma == "soi" and node.deprel.startswith(("expl", "obj", "iobj")) and not is_stressed:
                    is_reflexive = node.features.get("Reflex") == "Yes" or "Number" not in node.features
                    node = node._replace(lemma="se") if is_reflexive else node
            nodes.append(node._replace(deprel=_OLDER_RELATIONS.get(node.deprel, node.deprel)))
        return Tree(tuple(nodes), tree.kind, tree.id, tree.text)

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
