"""Finding the records or the sets in JSON that wraps them, as web services and pandas do."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from nlg_recipes.triples.formats.table import HEADER_WITHIN, find_columns

_DEEPEST = 4  # keys above the array


def unwrapped(value: Any, subject: Sequence[str]) -> list[Any] | None:
    """The items of a value that is not itself one, or None if it holds none or leaves open which are meant.

    Args:
        value: What a JSON document or a program holds.
        subject: The keys that make a dict a record. Without any, an item is a dict with `triples`.
    """

    def is_header(keys: Any) -> bool:
        return bool(subject) and all(find_columns(list(map(str, keys)), given) for given in subject)

    def is_item(member: Any) -> bool:
        return isinstance(member, Mapping) and (is_header(member) if subject else "triples" in member)

    def arrays(inner: Any, depth: int) -> Iterator[list[Any]]:
        if isinstance(inner, list) and inner:
            if any(map(is_item, inner[:HEADER_WITHIN])):
                yield inner
            elif _is_grid(inner) and is_header(inner[0]):
                yield _records(inner[0], inner[1:])
        elif isinstance(inner, Mapping) and inner and depth < _DEEPEST and not is_item(inner):
            if _is_grid([inner.get("columns")]) and _is_grid(inner.get("data")) and is_header(inner["columns"]):
                yield _records(inner["columns"], inner["data"])
            elif all(map(is_item, inner.values())):  # records under their ids
                yield list(inner.values())
            else:
                # A schema describes the columns, each by its `name`.
                yield from (found for key in inner if key != "schema" for found in arrays(inner[key], depth + 1))

    if is_item(value) and subject and _is_grid(columns := list(value.values())) and len({*map(len, columns)}) == 1:
        return _records(list(value), list(zip(*columns, strict=True)))
    found = list(arrays(value, 0))
    return found[0] if len(found) == 1 else None


def _is_grid(rows: Any) -> bool:
    return isinstance(rows, list) and all(isinstance(row, list | tuple) for row in rows)


def _records(header: Sequence[Any], rows: Sequence[Sequence[Any]]) -> list[Any]:
    """A row that the header cannot hold stays a list, which is refused in its place."""
    keys = list(map(str, header))
    fitting = len(keys) if len(set(keys)) == len(keys) else -1
    return [dict(zip(keys, row, strict=False)) if len(row) <= fitting else row for row in rows]
