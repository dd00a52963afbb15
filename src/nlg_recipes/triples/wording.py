"""A user's own wording for some predicates, as in `parent: "{object} is a parent of {subject}"`."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from nlg_recipes.errors import InputError
from nlg_recipes.files import PathLike, read_lines, source_name
from nlg_recipes.triples.triple import plain_predicate

SLOT = re.compile(r"\{\s*(subject|object)\s*\}", re.IGNORECASE)
_EXAMPLE = 'parent: "{object} is a parent of {subject}"'


class Pattern(dict[str, str]):
    """A predicate's wording under the key `any`, or one for each of `yes` and `no`."""


class Wording:
    def __init__(self, patterns: Mapping[Any, Any], source: str = "wording") -> None:
        self._patterns: dict[str, Pattern] = {}
        for predicate, given in patterns.items():
            key = _key(str(predicate))
            if key in self._patterns:
                raise InputError(source, None, f"{predicate} is worded twice")
            try:
                self._patterns[key] = _pattern(given)
            except ValueError as error:
                raise InputError(source, None, f"the wording of {predicate} {error}; write {_EXAMPLE}") from None

    def pattern(self, predicate: str) -> Pattern | None:
        return self._patterns.get(_key(predicate))


def load_wording(source: PathLike | Mapping[str, Any] | Wording | None) -> Wording | None:
    """The wording in a YAML file, or in a dict of the same shape."""
    if source is None or isinstance(source, Wording):
        return source
    if isinstance(source, Mapping):
        return Wording(source)
    import yaml

    name = source_name(source)
    try:
        # This loader leaves every word a word, so that the predicate `on` is not read as true.
        patterns = yaml.load("\n".join(read_lines(source)), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        line = mark.line + 1 if (mark := getattr(error, "problem_mark", None)) else None
        raise InputError(name, line, f"broken YAML; put each wording in quotes, as in {_EXAMPLE}") from None
    if not isinstance(patterns, dict):
        raise InputError(name, None, f"expected lines such as {_EXAMPLE}")
    return Wording(patterns, name)


def _key(predicate: str) -> str:
    """The same for `birthPlace`, `birth_place` and `Birth Place`."""
    return re.sub(r"[\s-]", "", plain_predicate(unicodedata.normalize("NFC", predicate)))


def _pattern(given: Any) -> Pattern:
    if not isinstance(given, Mapping):
        return Pattern(any=_checked(given, {"subject", "object"}))
    answers = {str(key).lower().replace("true", "yes").replace("false", "no"): text for key, text in given.items()}
    if set(answers) != {"yes", "no"}:
        raise ValueError("must be a text, or have one under each of `yes` and `no`")
    return Pattern({answer: _checked(text, {"subject"}) for answer, text in answers.items()})


def _checked(text: Any, slots: set[str]) -> str:
    if not isinstance(text, str):
        raise ValueError("is no text")
    if unknown := re.search(r"\{[^{}]*\}", SLOT.sub("", text)):
        raise ValueError(f"has the unknown place {unknown[0]}")
    if absent := slots - {slot.lower() for slot in SLOT.findall(text)}:
        raise ValueError(f"lacks {{{min(absent)}}}")
    return SLOT.sub(lambda slot: slot[0].lower().replace(" ", ""), " ".join(text.split())).removesuffix(".")
