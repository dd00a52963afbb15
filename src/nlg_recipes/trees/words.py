"""How a word is spelled for the model, so that a user's text can never pass for structure."""

import re

# Past this a word is an address or a rule of dashes, whose tail tells the model nothing.
_LONGEST = 32
_MARKER_NAMES = {"[": "-LSB-", "]": "-RSB-", "*": "-STAR-", ":": "-COLON-", "#": "-HASH-"}
_SPECIAL_TOKEN = re.compile(r"<(?=(/?s|pad|unk|mask|extra_id_[0-9]+)>)")


def escape(word: str, markers: str = "") -> str:
    """The word with its format's markers spelled out, and any special token of a tokenizer broken up."""
    if "<" in word:
        word = _SPECIAL_TOKEN.sub("<_", word)
    if " " in word:
        return " ".join(escape(part, markers) for part in word.split())
    return _MARKER_NAMES[word] if len(word) == 1 and word in markers else word


def spell(word: str) -> str:
    """The word as the `nested` format and its targets have it. The output gets the real word back."""
    return escape(word if len(word) <= _LONGEST else word[:_LONGEST].rstrip(), "[]*")


def capitalize(word: str) -> str:
    """A first capital for a word in lower case; `iPhone` and addresses stay as they are."""
    if not word.islower() or "@" in word or "://" in word or word.startswith("www."):
        return word
    first = word[0].upper()
    return first + word[1:] if first.lower() == word[0] else word
