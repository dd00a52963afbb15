"""Noticing natural text where tokens are expected: it scores far too low, and nothing else shows why."""

import re
from collections.abc import Sequence

from nlg_recipes.metrics.statistics import scored_tokens

_GLUED = re.compile(r"""\w[,;:!?)"”]+\.?$|^[("“]\w|\w(n['’]t|['’](s|m|d|re|ve|ll))$""")
# Inside a sentence, a word with a full stop is an abbreviation; at its end, seldom.
_GLUED_STOP = re.compile(r"""(?!(etc|inc|ltd|corp|co|jr|sr|st)\.)[^.]*\w{2}\.+["”')]*""")
# Treebanks keep a few such tokens whole, as in "Yahoo!".
_TOLERATED_SHARE = 0.1


def looks_untokenized(sentences: Sequence[str], references: Sequence[str] = ()) -> bool:
    """Whether many sentences have punctuation or clitics stuck to words, unlike tokenized `references`."""
    known = {token for reference in references for token in scored_tokens(reference)}
    glued = sum(_has_glued_token(scored_tokens(sentence), known) for sentence in sentences)
    return glued > _TOLERATED_SHARE * len(sentences)


def _has_glued_token(tokens: list[str], known: set[str]) -> bool:
    if tokens and tokens[-1] not in known and _GLUED_STOP.fullmatch(tokens[-1]):
        return True
    return any(token not in known and _GLUED.search(token) for token in tokens)
