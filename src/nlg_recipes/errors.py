"""Errors that a user can mend. The command line prints them as one line, without a traceback."""


class NlgError(Exception):
    """Something is wrong with what was asked for: a file, an option, a model."""


class InputError(NlgError, ValueError):
    """A fault in an input, with the place where it stands."""

    def __init__(self, source: str, line: int | None, cause: str) -> None:
        super().__init__(source, line, cause)
        self.source, self.line, self.cause = source, line, cause

    def __str__(self) -> str:
        place = self.source if self.line is None else f"{self.source}:{self.line}"
        return f"{place}: {self.cause}"


def first_line(error: Exception) -> str:
    return next(iter(str(error).strip().splitlines()), type(error).__name__)
