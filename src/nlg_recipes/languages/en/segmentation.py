"""Natural sentences from paragraphs, whether those are ordinary text or tokenized as WikiText is.

Rules cut the sentences, not the parser, so that every process finds the same ones without loading a model.
"""

import re
from collections.abc import Iterator, Sequence

_HEADING = re.compile(r"=.*=|#{1,6} .*")
_ESCAPE = re.compile(r" ?@([-,.])@ ?")
_RANGE_OR_TIME = re.compile(r"(?<=\d) (–(?= \d)|:(?= \d\d\b)) ")
_CLOSER = re.compile(r"[.,;:!?%)\]}”’…]+|n['’]t|['’](s|t|d|m|re|ve|ll)", re.IGNORECASE)
_OPENERS = frozenset("([{“‘$£€¥#")
_END = re.compile(r"(.*)([.!?])[\"'”’)\]]*")
_OPENING_MARKS = "\"'“‘(["
_ABBREVIATION = re.compile(
    r"[A-Z]|(\w{1,2}\.)+\w|Mrs?|Ms|Dr|Prof|St|Mt|Ft|Jr|Sr|Gen|Col|Lt|Sgt|Capt|Maj|Rev|Hon|Gov|Sen|Rep"
    r"|Nos?|Vol|Fig|Jan|Feb|Aug|Sept?|Oct|Nov|Dec|vs?|cf|ca?|pp?|al|approx"
)


def is_heading(paragraph: str) -> bool:
    return _HEADING.fullmatch(paragraph.strip()) is not None


def split_sentences(paragraph: str) -> Iterator[str]:
    """The sentences of a paragraph, with WikiText's escapes and spaces undone."""
    paragraph = " ".join(paragraph.split())
    words = _attach(_RANGE_OR_TIME.sub(r"\1", _ESCAPE.sub(r"\1", paragraph)).split())
    start = 0
    for index, tokens in enumerate(words):
        if index + 1 == len(words) or _ends_sentence(tokens, "".join(words[index + 1])):
            yield " ".join(map("".join, words[start : index + 1]))
            start = index + 1


def detokenize(tokens: Sequence[str]) -> str:
    return " ".join(map("".join, _attach(tokens)))


def _attach(tokens: Sequence[str]) -> list[list[str]]:
    """Group the tokens that are written with no space between them."""
    words: list[list[str]] = []
    quoted = {'"': False, "'": False}
    glue = False
    for index, token in enumerate(tokens):
        opens, closes = token in _OPENERS, _CLOSER.fullmatch(token) is not None
        if token in quoted:
            possessive = token == "'" and index > 0 and tokens[index - 1].endswith("s")
            closes = quoted[token] or possessive or index + 1 == len(tokens)
            opens = quoted[token] = not closes
        elif token == "/":
            opens = closes = True
        if words and (glue or closes):
            words[-1].append(token)
        else:
            words.append([token])
        glue = opens
    return words


def _ends_sentence(tokens: list[str], following: str) -> bool:
    first = following.lstrip(_OPENING_MARKS)[:1]
    if not (first.isupper() or first.isdecimal()) or not (end := _END.fullmatch("".join(tokens))):
        return False
    word = end[1].lstrip(_OPENING_MARKS)
    # In tokenized text a capitalized abbreviation keeps its full stop, so one that stands alone is an end.
    return end[2] != "." or not _ABBREVIATION.fullmatch(word) or ("." in tokens and not word.islower())
