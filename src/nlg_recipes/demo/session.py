"""What the tabs have in common: a visitor's work in progress, and its HTML."""

import logging
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar

from jinja2 import Environment, PackageLoader, StrictUndefined

from nlg_recipes.demo.models import Model
from nlg_recipes.errors import NlgError, first_line

logger = logging.getLogger(__name__)

# Every value that a template shows is escaped, so markup in a visitor's text stays text.
_TEMPLATES = Environment(
    loader=PackageLoader("nlg_recipes.demo"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Session(ABC):
    """One visitor's input on one tab, with its results so far.

    Making one, and `act`, need no neural model and answer at once. What is slow is left to `work`.
    """

    template: ClassVar[str]
    problem: str | None = None  # why the last action or the last piece of work failed

    @property
    @abstractmethod
    def model(self) -> Model[Any]:
        """The one that `work` runs."""

    @property
    @abstractmethod
    def has_work(self) -> bool: ...

    @abstractmethod
    def work(self) -> None:
        """Compute the next of the results that are lacking."""

    @abstractmethod
    def act(self, action: str, **details: Any) -> None:
        """Do what a control of the template asks for."""

    @property
    def is_busy(self) -> bool:
        return self.has_work and not self.problem

    def advance(self) -> None:
        """Do `work`. A failure, such as that of a download, is shown in place of the news that a model is loading."""
        try:
            self.work()
        except Exception as error:
            logger.error("%s", error, exc_info=not isinstance(error, NlgError | OSError))
            self.problem = first_line(error)

    def render(self) -> str:
        return render(self.template, session=self)


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(split_at=split_at, **values)


def split_at(text: str, sentences: Iterable[str]) -> list[tuple[str, str | None]]:
    """Cut a text into pieces, each with the sentence that it is, or with None. Spacing may differ, and is kept."""
    by_words = {tuple(sentence.split()): sentence for sentence in sentences if sentence.strip()}
    if not by_words:
        return [(text, None)]
    patterns = (r"\s+".join(map(re.escape, words)) for words in sorted(by_words, key=len, reverse=True))
    pieces = re.split(rf"(?<!\S)({'|'.join(patterns)})(?!\S)", text)
    return [(piece, by_words.get(tuple(piece.split()))) for piece in pieces if piece]
