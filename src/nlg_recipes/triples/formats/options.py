"""What a user can say about how a table or a graph is read."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields

from nlg_recipes.errors import InputError, NlgError
from nlg_recipes.triples.fields import tidy
from nlg_recipes.triples.graph_words import GraphWords

Names = str | Iterable[str] | None
_MOST_LISTED = 30


@dataclass(frozen=True)
class ReadOptions:
    """The keyword arguments of `read_entries`, which documents them, and the words for what has no name."""

    words: GraphWords
    subject: Sequence[str] = ()
    columns: Sequence[str] = ()
    exclude: Sequence[str] = ()
    references: Sequence[str] = ()
    sheet: str | None = None
    decimal: str | None = None

    @classmethod
    def of(
        cls, words: GraphWords, sheet: str | None = None, decimal: str | None = None, **names: Names
    ) -> "ReadOptions":
        if decimal not in (None, ",", "."):
            raise NlgError(f"the decimal mark is ',' or '.', not {decimal!r}")
        lists = {key: [given] if isinstance(given, str | int) else given for key, given in names.items()}
        given = {key: tuple(map(str, items)) for key, items in lists.items() if items is not None}
        return cls(words, sheet=sheet, decimal=decimal, **given)

    def allow(self, source: str, kind: str, *allowed: str) -> None:
        """Refuse an option that this kind of input has no use for, since ignoring it would mislead."""
        for field in fields(self):
            if field.name not in ("words", *allowed) and getattr(self, field.name):
                raise InputError(source, None, f"--{field.name} does not apply to {kind}")


def heading_key(heading: str) -> str:
    """The same for all ways to type a column's name: any case, with spaces or underscores, or as `?variable`."""
    return re.sub(r"[\s_-]+", "", tidy(heading).casefold().lstrip("?"))


def listed(names: Iterable[str]) -> str:
    distinct = [tidy(name)[:60] for name in dict.fromkeys(names) if name]
    more = f" and {len(distinct) - _MOST_LISTED:,} more" if len(distinct) > _MOST_LISTED else ""
    return ", ".join(map(repr, distinct[:_MOST_LISTED])) + more
