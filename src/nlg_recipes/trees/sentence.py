"""A sentence as tokens that remember their nodes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from nlg_recipes.trees.draft import Draft
from nlg_recipes.trees.language import TreeLanguage
from nlg_recipes.trees.tree import UNEXPRESSED, Token
from nlg_recipes.trees.words import capitalize


class Candidate(NamedTuple):
    """One way to say a tree."""

    tokens: list[Token]
    score: float | None  # a log-probability; None where nothing scored it


def draft_tokens(draft: Draft) -> list[Token]:
    """The draft as a sentence."""
    nodes = draft.tree.nodes
    words = (Token(w, None) if isinstance(w, str) else Token(draft.forms[w], nodes[w]) for w in draft.words())
    return [word for word in words if draft.tree.kind != "deep" or word.form != UNEXPRESSED]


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
    tokens = [token._replace(form=token.form.upper()) if language.is_acronym(token) else token for token in tokens]
    for place, token in enumerate(tokens):
        if any(map(str.isalnum, token.form)):
            return [*tokens[:place], token._replace(form=capitalize(token.form)), *tokens[place + 1 :]]
    return tokens


def other_orders(best: Candidate, others: Iterable[Candidate], count: int) -> list[Candidate]:
    """The likeliest `count` candidates that differ from `best` and from each other in more than forms and capitals."""
    distinct: dict[tuple[str, ...], Candidate] = {}
    for candidate in (best, *sorted(others, key=lambda candidate: -(candidate.score or 0))):
        lemmas = tuple((node.lemma if node else form).lower() for form, node in candidate.tokens)
        distinct.setdefault(lemmas, candidate)
    return list(distinct.values())[1 : count + 1]
