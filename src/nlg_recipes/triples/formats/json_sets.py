"""JSON, as lines or as whole documents, and the sets of triples that it or a program holds."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from nlg_recipes.errors import InputError
from nlg_recipes.triples.fields import Lines, make_entry, make_triple, or_fault, split_line, tidy
from nlg_recipes.triples.formats.cells import Typed, cell_text
from nlg_recipes.triples.formats.documents import whole_text
from nlg_recipes.triples.formats.options import ReadOptions
from nlg_recipes.triples.formats.rdf import typed_field
from nlg_recipes.triples.formats.records import is_sequence, numbered_records
from nlg_recipes.triples.formats.table import id_column, triple_columns
from nlg_recipes.triples.triple import Entry, Reference

# Numbers with a point keep their spelling, so that 1.50 stays 1.50.
_DECODER = json.JSONDecoder(parse_float=Typed)
_FILLED = re.compile(r"\S")


def parse_json(line: str, name: str, number: int) -> Any:
    try:
        return _DECODER.decode(line)
    except (ValueError, RecursionError) as error:
        raise InputError(name, number, f"{_broken(error)}; each line must hold one whole object") from None


def json_values(opening: Sequence[tuple[int, str]], rest: Lines, name: str) -> Iterator[tuple[int, Any]]:
    """Each value with its line, or for a broken line its fault."""
    lines = chain(opening, rest)
    if _is_document(opening):
        return _documents(whole_text(lines, name), name)
    return ((number, or_fault(parse_json, line, name, number)) for number, line in lines if line.strip())


def members(value: Any) -> list[Any]:
    """The sets or records of an array, also in a wrapper such as `{"products": [...]}`. Anything else is one item."""
    if isinstance(value, dict) and len(value) == 1 and not {"triples", "@graph"} & value.keys():
        [inner] = value.values()
        if isinstance(inner, list) and inner and all(isinstance(member, dict) for member in inner):
            return inner
    if isinstance(value, dict) and (records := numbered_records(value)):
        return records
    return value if isinstance(value, list) and value and not _is_triple(value[0]) else [value]


def _is_document(opening: Sequence[tuple[int, str]]) -> bool:
    """Whether the first value goes on past its line. A first line that is merely cut short has a whole one next."""
    first, *others = [line.strip() for _, line in opening if line.strip()]
    if not others or not isinstance(or_fault(parse_json, first, "", 0), InputError):
        return False
    return first[-1] in "[{" or not isinstance(or_fault(parse_json, others[0], "", 0), dict | list)


def _documents(text: str, name: str) -> Iterator[tuple[int, Any]]:
    number, counted, end = 1, 0, 0
    while found := _FILLED.search(text, end):
        number, counted = number + text.count("\n", counted, found.start()), found.start()
        try:
            value, end = _DECODER.raw_decode(text, found.start())
        except (ValueError, RecursionError) as error:
            raise InputError(name, getattr(error, "lineno", number), _broken(error)) from None
        yield number, value


def _broken(error: Exception) -> str:
    return f"broken JSON ({getattr(error, 'msg', 'too large or too deep')})"


def _is_triple(value: Any) -> bool:
    if isinstance(value, dict):
        return bool(triple_columns(list(value))) and id_column(list(value)) is None
    if isinstance(value, list | tuple):
        return not any(isinstance(field, list | tuple | dict) for field in value) and not all(map(_is_line, value))
    return True


def _is_line(value: Any) -> bool:
    return isinstance(value, str) and value.count("|") > 1


def is_set(value: Any) -> bool:
    """Whether this is a set of triples, and no row of a table."""
    return not isinstance(value, Mapping) or "triples" in value


def set_entry(stored: Any, count: int, name: str, number: int, options: ReadOptions) -> Entry:
    """`{"triples": [...]}` with an optional id, category and references, or the bare list of triples."""
    if isinstance(stored, InputError):
        raise stored
    stored = {"triples": stored} if is_sequence(stored) else stored
    if not isinstance(stored, Mapping) or not is_sequence(stored.get("triples")):
        raise InputError(name, number, 'expected {"triples": [["subject", "predicate", "object"], ...]}')
    texts = []
    for key in options.references or ["references"]:
        given: Any = stored.get(key)
        texts += list(given) if is_sequence(given) else [given or None]
        if not all(isinstance(text, str | None) for text in texts):
            raise InputError(name, number, f'"{key}" must be a list of texts')
    triples = ((number, make_triple(triple_fields(each, name, number), name, number)) for each in stored["triples"])
    identifier = count if stored.get("id") is None else stored["id"]
    category = stored.get("category") if isinstance(stored.get("category"), str) else None
    return make_entry(
        str(identifier), triples, name, number, [Reference(tidy(t)) for t in texts if t], category, words=options.words
    )


def triple_fields(triple: Any, name: str, number: int) -> list[str]:
    """The texts of a triple that is given as a line, a list or a dict. None is a value that is not known."""
    if isinstance(triple, str):
        return split_line(triple)
    if isinstance(triple, Mapping):
        values, places = list(triple.values()), triple_columns(list(map(str, triple)))
        if not places:
            raise InputError(name, number, 'a triple as an object has the keys "subject", "predicate" and "object"')
        triple = [values[place] for place in places]
    if not is_sequence(triple) or any(
        is_sequence(field) or isinstance(field, Mapping | set | bytes) for field in triple
    ):
        raise InputError(name, number, "a triple is three texts or numbers")
    return [typed_field(field) if hasattr(field, "n3") else str(cell_text(field)) for field in triple]
