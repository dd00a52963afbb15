"""The parts of a model card that depend on its task."""

import re
from typing import Any, NamedTuple

from nlg_recipes.markdown import code, escape


class Result(NamedTuple):
    """An entry of the Hub's model index."""

    dataset: str
    name: str
    split: str
    metrics: dict[str, float]
    config: str | None = None


class Parts(NamedTuple):
    title: str
    task: str
    tags: list[str]
    summary: str
    command: str
    python: str
    scores: list[str]  # a section for each split
    entries: list[Result]
    limits: str


def method(report: dict[str, Any]) -> str:
    engine = f", with the engine {code(report['engine'])}" if "engine" in report else ""
    return (
        f"Scored as {code(report['signature'])} on {escape(report['hardware'])}{engine}, by {code(report['command'])}."
    )


def public_name(name: str, parts: int = 2) -> str:
    """A Hub id as it is, and of a path only the end."""
    pieces = [piece for piece in re.split(r"[/\\]", name) if piece]
    return name if len(pieces) <= parts and not name.startswith("/") else "".join(pieces[-1:])
