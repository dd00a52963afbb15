"""Finding values in a text."""

import re
from collections.abc import Iterable


def any_of(texts: Iterable[str]) -> str:
    """A pattern for any of the texts as whole words. The longest wins, so that a name is not found inside another."""
    return rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(texts, key=len, reverse=True)))})(?!\w)"
