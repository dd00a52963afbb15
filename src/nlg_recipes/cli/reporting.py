"""How commands and scripts talk on standard error."""

import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import typer

from nlg_recipes.errors import NlgError


@contextmanager
def plain_errors() -> Iterator[None]:
    """Log to standard error, and end on a user's error with one line and status 1, or on Ctrl-C with 130."""
    logger = logging.getLogger("nlg_recipes")
    if not logger.handlers:
        logger.addHandler(logging.StreamHandler())
        logger.setLevel(logging.INFO)
        logger.propagate = False
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        try:
            yield
        finally:
            sys.stdout.flush()  # here a failure can still be told plainly
    except KeyboardInterrupt:
        sys.exit(130)
    except NlgError as error:
        sys.exit(f"error: {error}")
    except BrokenPipeError:
        _drop_output()  # the reader left, as `head` does
        sys.exit(1)
    except OSError as error:
        _drop_output()
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"error: {place}{error.strerror or ' '.join(str(error).split())}")


def run_script(main: Callable[..., None]) -> None:
    """Call a script's `main` with the command line's options, and report errors as `nlg` does."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(main)
    with plain_errors():
        app()


def _drop_output() -> None:
    """Python must not try again on exit to flush what could not be written."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
