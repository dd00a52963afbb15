"""Tokens to natural text. The nodes settle what a plain detokenizer must guess: quotes, clitics, hyphens."""

import re
from collections.abc import Sequence

from nlg_recipes.trees.tree import Token

_CLOSING = re.compile(r"[.,;:!?…]+|[)\]}%”»°]|''")
_OPENING = re.compile(r"[(\[{“‘«¿¡]|``")
_CLITIC = re.compile(r"['’](s|m|d|re|ve|ll|t)|n['’]t", re.IGNORECASE)
_STRAIGHT_QUOTES = ('"', "'", "’")
# The treebanks cut these words in two.
_FUSED = {("gon", "na"), ("wan", "na"), ("got", "ta"), ("can", "not"), ("out", "ta")}


def natural_text(tokens: Sequence[Token]) -> str:
    pieces: list[str] = []
    open_quotes: set[str] = set()
    glued = True
    for place, token in enumerate(tokens):
        before = tokens[place - 1] if place else None
        after = tokens[place + 1] if place + 1 < len(tokens) else None
        if token.form in _STRAIGHT_QUOTES and not _is_possessive(token, before, open_quotes):
            left = _closes(token, after, open_quotes)
            right = not left
            (open_quotes.discard if left else open_quotes.add)(token.form)
        else:
            left, right = _attachment(before, token, after)
        pieces.append(token.form if glued or left else f" {token.form}")
        glued = right
    return "".join(pieces)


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
    if len(form) > 3 and form.isalpha():
        return False, False
    if form in ("-", "/", "–") and before and after:
        joins = before.form[-1].isalnum() and after.form[0].isalnum() and _joins(before, token, after)
        return joins, joins
    if form in ("$", "£", "€", "#"):
        return False, bool(after and after.form[0].isdigit())
    if _OPENING.fullmatch(form):
        return False, True
    # A clitic that the treebanks have without its apostrophe, as in `dont`.
    bare = node is not None and form in ("s", "nt", "m", "ve", "ll", "re") and form != node.lemma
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
