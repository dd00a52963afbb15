"""The tab "Check a text"."""

from typing import Any
from unicodedata import normalize

from nlg_recipes import Check, Checker, NlgError
from nlg_recipes.demo.inputs import Facts
from nlg_recipes.demo.models import Model, Models
from nlg_recipes.demo.session import Session

MAX_TEXT_LENGTH = 20_000


class TextError(NlgError):
    """A fault of the text and not of the facts, whose message belongs beside the other field."""


class CheckingSession(Session):
    template = "checking.html"

    def __init__(self, models: Models, text: str, *fields: Any) -> None:
        self._models = models
        self.entry, *others = Facts(*fields).read()
        if others:
            raise NlgError(f"these are {len(others) + 1:,} sets of facts; give one, or check them all with `nlg check`")
        self.text = normalize("NFC", text).lstrip("\ufeff").strip()  # as the checker quotes it
        if not self.text:
            raise TextError("there is no text to check")
        if len(self.text) > MAX_TEXT_LENGTH:
            raise TextError(f"the text is over {MAX_TEXT_LENGTH:,} characters long; `nlg check` takes longer ones")
        with models.drafter.use() as drafter:
            self.empty_facts = next(drafter.stream([self.entry])).missing  # a draft leaves out no others
        self.check: Check | None = None

    @property
    def model(self) -> Model[Checker]:
        return self._models.checker

    @property
    def has_work(self) -> bool:
        return self.check is None

    def work(self) -> None:
        with self.model.use() as checker:
            [self.check] = checker([self.entry], [self.text])

    def act(self, action: str, **details: Any) -> None:
        """A check has no controls."""
