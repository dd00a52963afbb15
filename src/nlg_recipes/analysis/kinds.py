"""The kinds of difference. The keys are those of `nlg analyze --json`."""

from typing import Literal

Kind = Literal["order", "inflection", "contraction", "punctuation", "number_format", "missing", "added"]

DESCRIPTIONS: dict[Kind, str] = {
    "order": "a word or phrase stands elsewhere",
    "inflection": "another form of the same word",
    "contraction": "’ll for will, not for n’t",
    "punctuation": "a mark added, lost, moved or changed",
    "number_format": "the same number, written another way",
    "missing": "a word that only the reference has",
    "added": "a word that only the output has",
}


def label(kind: Kind) -> str:
    return kind.replace("_", " ")
