"""The marks and clitics that English treebanks split off, and natural text does not."""

import re

_GLUED = re.compile(r"""\w[,;:!?)"”]+\.?$|^[("“]\w|\w(n['’]t|['’](s|m|d|re|ve|ll))$""")
# Inside a sentence, a word with a full stop is an abbreviation; at its end, seldom.
_GLUED_STOP = re.compile(r"""(?!(etc|inc|ltd|corp|co|jr|sr|st)\.)[^.]*\w{2}\.+["”')]*""")


def has_glued_token(tokens: list[str], known: set[str]) -> bool:
    """Whether one of a sentence's lowercased tokens has a mark or a clitic stuck to it, and is not `known`."""
    if tokens and tokens[-1] not in known and _GLUED_STOP.fullmatch(tokens[-1]):
        return True
    return any(token not in known and _GLUED.search(token) for token in tokens)
