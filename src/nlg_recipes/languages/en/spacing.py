"""Tokens to natural text. The nodes settle what a plain detokenizer must guess: quotes, clitics, hyphens."""

import re
import unicodedata
from collections.abc import Sequence

from nlg_recipes.languages.en.neighbours import certain_article
from nlg_recipes.trees.tree import Token

_CLOSING = re.compile(r"[.,;:!?…]+|[)\]}%”»°¢′″]|''")
_OPENING = re.compile(r"[(\[{“‘«¿¡]|``")
_CLITIC = re.compile(r"['’](s|m|d|re|ve|ll|t)|n['’]t", re.IGNORECASE)
_STRAIGHT_QUOTES = ('"', "'", "’")
_ARTICLES = frozenset({"a", "an", "A", "An"})
_BEFORE_A_WORD = frozenset("\"'“‘($£€")
# The treebanks cut these words in two.
_FUSED = {("gon", "na"), ("wan", "na"), ("got", "ta"), ("can", "not"), ("out", "ta")}
# Clitics that the treebanks have without their apostrophes, as in `dont`.
_BARE_CLITICS = ("s", "nt", "m", "ve", "ll", "re")
_NOT_PLAIN = {*_ARTICLES, *_BARE_CLITICS, *(second for _, second in _FUSED)}  # any other word just takes a space


def natural_text(tokens: Sequence[Token]) -> str:
    """The sentence as it is written. Besides the spaces, only `a` and `an` can differ from the tokens."""
    pieces: list[str] = []
    open_quotes: set[str] = set()
    glued = True
    for place, token in enumerate(tokens):
        if token.form.isalpha() and token.form not in _NOT_PLAIN:
            pieces.append(token.form if glued else f" {token.form}")
            glued = False
            continue
        before = tokens[place - 1] if place else None
        after = tokens[place + 1] if place + 1 < len(tokens) else None
        form = _article(tokens, place) if token.form in _ARTICLES else token.form
        if form in _STRAIGHT_QUOTES and _is_unit(token, before, open_quotes):
            # Feet touch their inches.
            left, right = True, form != '"' and [later.form for later in tokens[place + 2 : place + 3]] == ['"']
        elif form in _STRAIGHT_QUOTES and not _is_possessive(token, before, open_quotes):
            left = _closes(token, after, open_quotes)
            right = not left
            (open_quotes.discard if left else open_quotes.add)(token.form)
        else:
            left, right = _attachment(before, token, after)
        pieces.append(form if glued or left else f" {form}")
        glued = right
    return "".join(pieces)


def _article(tokens: Sequence[Token], place: int) -> str:
    """The checkpoints were trained on drafts that choose by the next letter, so the sound is heeded only here."""
    form, node = tokens[place]
    if node.upos != "DET" if node else (place and form[0] == "A"):
        return form
    following = (later.form for later in tokens[place + 1 : place + 3] if later.form not in _BEFORE_A_WORD)
    article = certain_article(next(following, ""))
    return form[0] + article[1:] if article else form


def _is_unit(mark: Token, before: Token | None, open_quotes: set[str]) -> bool:
    """Whether a quote after a number stands for inches or feet."""
    if not (mark.node and before and before.form[-1].isdigit()) or mark.node.upos == "PART":
        return False
    return mark.node.upos in ("SYM", "NOUN") or (mark.node.xpos == "''" and mark.form not in open_quotes)


def _is_possessive(token: Token, before: Token | None, open_quotes: set[str]) -> bool:
    if token.node:
        return token.node.upos == "PART"
    return token.form != '"' and token.form not in open_quotes and bool(before and before.form.endswith("s"))


def _closes(quote: Token, after: Token | None, open_quotes: set[str]) -> bool:
    # A quotation may have opened in an earlier sentence.
    return quote.form in open_quotes or quote.form == "’" or not after or bool(_CLOSING.fullmatch(after.form))


def _attachment(before: Token | None, token: Token, after: Token | None) -> tuple[bool, bool]:
    """Whether the token touches the one before it, and the one after."""
    form, node = token
    if form in ("-", "/", "–") and before and after:
        joins = before.form[-1].isalnum() and after.form[0].isalnum() and _joins(before, token, after)
        return joins, joins
    if form == "#" or (len(form) <= 4 and form != "¢" and unicodedata.category(form[-1]) == "Sc"):  # `¥`, `US$`
        return False, bool(after and after.form[0].isdigit())
    if _OPENING.fullmatch(form):
        return False, True
    bare = node is not None and form in _BARE_CLITICS and form != node.lemma
    fused = before is not None and (before.form.lower(), form) in _FUSED
    mark = form in _STRAIGHT_QUOTES or _CLOSING.fullmatch(form) or _CLITIC.fullmatch(form)
    return bool(mark or bare or fused), False


def _joins(before: Token, mark: Token, after: Token) -> bool:
    """Whether a mark between two words is a hyphen, not a dash."""
    if mark.form == "/" or (before.form[-1].isdigit() and after.form[0].isdigit()):
        return True
    if mark.form == "–":
        return False
    if mark.node and mark.node.xpos in ("HYPH", ",", ":", "NFP", "Dash"):
        return mark.node.xpos == "HYPH"
    # Untagged, a hyphen is taken to follow a modifier or to come before one.
    nodes = [token.node for token in (before, after) if token.node]
    modifiers = ("compound", "amod", "nummod", "goeswith", "obl:npmod", "NAME", "A1INV")
    return any(node.deprel.startswith(modifiers) for node in nodes[:1]) or any(
        node.deprel in ("amod", "compound", "compound:prt", "NAME") for node in nodes[1:]
    )
