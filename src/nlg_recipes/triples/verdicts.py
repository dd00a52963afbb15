"""What a check says of a fact."""

from dataclasses import dataclass
from typing import Literal

Verdict = Literal["stated", "missing", "contradicted"]


@dataclass(frozen=True)
class FactCheck:
    verdict: Verdict
    sentence: str | None  # the sentence of the text that bears on the fact, if one does
