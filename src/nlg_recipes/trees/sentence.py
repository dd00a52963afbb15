"""A sentence as tokens that remember their nodes."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from nlg_recipes.trees.draft import Draft
from nlg_recipes.trees.language import TreeLanguage
from nlg_recipes.trees.lexicon import Lexicon, as_word
from nlg_recipes.trees.tree import UNEXPRESSED, Token, new_tuple
from nlg_recipes.trees.words import capitalize

_NAMING_TAGS = ("PROPN", "NUM", "SYM", "X", "INTJ")


class Candidate(NamedTuple):
    """One way to say a tree."""

    tokens: list[Token]
    score: float | None  # a log-probability; None where nothing scored it


def draft_tokens(draft: Draft) -> list[Token]:
    """The draft as a sentence."""
    nodes, forms = draft.tree.nodes, draft.forms
    words = [new_tuple(Token, (w, None) if isinstance(w, str) else (forms[w], nodes[w])) for w in draft.words()]
    return [word for word in words if word.form != UNEXPRESSED] if draft.tree.kind == "deep" else words


def join_parts(parts: Sequence[list[Token]], language: TreeLanguage) -> list[Token]:
    """One sentence from parts that the model took for sentences of their own, and so capitalized."""
    sentence: list[Token] = []
    for tokens in parts:
        if sentence and tokens:
            form, node = tokens[0]
            common = node.lemma.islower() and node.upos != "PROPN" if node else form not in language.capitalized_words
            if common and form.istitle():
                tokens = [Token(form[0].lower() + form[1:], node), *tokens[1:]]
        sentence += tokens
    return sentence


def capitalized(tokens: list[Token], language: TreeLanguage) -> list[Token]:
    """The sentence with a capital on its first word, behind any opening quotes and brackets."""
    tokens = language.respell(tokens)
    for place, token in enumerate(tokens):
        if any(map(str.isalnum, token.form)):
            return [*tokens[:place], token._replace(form=capitalize(token.form)), *tokens[place + 1 :]]
    return tokens


def without_stray_capitals(tokens: list[Token], lexicon: Lexicon) -> list[Token]:
    """A model takes some plain phrases for names, as in `The Blue Tent is ours`, and only names and headings need that.

    So in a clause, a run of capitals that the tree does not give stays only beside a name, a number or a mark.
    """
    gained = {
        place
        for place, (form, node) in enumerate(tokens)
        if place and node and form.istitle() and node.lemma.islower()
        # After a mark, a verb or a function word may open a quotation or a clause.
        if node.upos in ("NOUN", "ADJ") or (node.upos not in _NAMING_TAGS and tokens[place - 1].form.isalpha())
        if form not in (*lexicon.forms(node), *lexicon.forms(as_word(node)), *lexicon.language.capitalized_words)
    }
    if not gained or not any(node and "VerbForm=Fin" in node.feats for _, node in tokens):
        return tokens
    tokens = list(tokens)
    for is_gained, places in groupby(range(len(tokens)), gained.__contains__):
        run = list(places)
        before, after = tokens[run[0] - 1], tokens[min(run[-1] + 1, len(tokens) - 1)]
        in_name = any(node and node.upos in ("PROPN", "NUM") for _, node in (before, after))
        words = [tokens[place] for place in run]
        if is_gained and before.form.isalpha() and not in_name and all(map(lexicon.language.is_common_word, words)):
            tokens[run[0] : run[-1] + 1] = [word._replace(form=word.form.lower()) for word in words]
    return tokens


def other_orders(best: Candidate, others: Iterable[Candidate], count: int) -> list[Candidate]:
    """The likeliest `count` candidates that differ from `best` and from each other in more than forms and capitals."""
    distinct: dict[tuple[str, ...], Candidate] = {}
    for candidate in (best, *sorted(others, key=lambda candidate: -(candidate.score or 0))):
        lemmas = tuple((node.lemma if node else form).lower() for form, node in candidate.tokens)
        distinct.setdefault(lemmas, candidate)
    return list(distinct.values())[1 : count + 1]
