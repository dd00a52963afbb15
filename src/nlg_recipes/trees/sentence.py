"""A sentence as tokens that remember their nodes."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from nlg_recipes.trees.draft import Draft
from nlg_recipes.trees.grammar import UNEXPRESSED
from nlg_recipes.trees.tree import Node
from nlg_recipes.trees.words import capitalize

_ACRONYM = re.compile(r"[b-df-hj-np-tv-xz]{2,4}|am")
_TITLES = frozenset({"mr", "mrs", "ms", "dr", "st", "mt", "jr", "sr", "ltd"})


class Token(NamedTuple):
    form: str
    node: Node | None  # None for a word that the model added


def draft_tokens(draft: Draft) -> list[Token]:
    nodes = draft.tree.nodes
    words = (Token(w, None) if isinstance(w, str) else Token(draft.forms[w], nodes[w]) for w in draft.words())
    return [word for word in words if draft.tree.kind != "deep" or word.form != UNEXPRESSED]


def join_parts(parts: Sequence[list[Token]]) -> list[Token]:
    """One sentence from parts that the model took for sentences of their own, and so capitalized."""
    sentence: list[Token] = []
    for tokens in parts:
        if sentence and tokens:
            form, node = tokens[0]
            if form.istitle() and (node.lemma.islower() and node.upos != "PROPN" if node else form != "I"):
                tokens = [Token(form[0].lower() + form[1:], node), *tokens[1:]]
        sentence += tokens
    return sentence


def capitalized(tokens: list[Token]) -> list[Token]:
    """The sentence with a capital on its first word, behind any opening quotes and brackets."""
    tokens = [token._replace(form=token.form.upper()) if _is_acronym(token) else token for token in tokens]
    for place, token in enumerate(tokens):
        if any(map(str.isalnum, token.form)):
            return [*tokens[:place], token._replace(form=capitalize(token.form)), *tokens[place + 1 :]]
    return tokens


def _is_acronym(token: Token) -> bool:
    """A common noun can gain one capital in decoding, which makes `Pm` and `Tv` of `pm` and `tv`."""
    form, node = token
    if not node or node.upos != "NOUN" or form == node.lemma or form.lower() != node.lemma:
        return False
    return node.lemma not in _TITLES and bool(_ACRONYM.fullmatch(node.lemma))
