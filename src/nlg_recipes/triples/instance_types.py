"""Whether a test entry's category and entities are in the training data, as WebNLG 2020 says."""

import json
from collections.abc import Sequence
from pathlib import Path

from nlg_recipes.errors import InputError
from nlg_recipes.files import PathLike, read_lines
from nlg_recipes.triples.triple import Entry

TYPES_FILE = "rdf-to-text-generation-test-instance-types.json"
_TEST_FILES = "rdf-to-text-generation-test-data-with"
_NAMES = {"type1": "seen", "type2": "unseen-entity", "type3": "unseen-category"}


def instance_types(entries: Sequence[Entry], source: PathLike, path: Path | None = None) -> list[str] | None:
    """Each entry's type from `path`, or from the official file if `source` is the test set beside it."""
    if path is None:
        path = Path(source).parent / TYPES_FILE
        if not (Path(source).name.startswith(_TEST_FILES) and path.is_file()):
            return None
    try:
        types = json.loads("\n".join(read_lines(path)))
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(str(path), getattr(error, "lineno", None), "broken JSON") from None
    for entry in entries:
        if not isinstance(types, dict) or not isinstance(types.get(entry.id), str):
            raise InputError(str(path), None, f'no type for {entry.id}; expected {{"{entry.id}": "type1", ...}}')
    return [_NAMES.get(types[entry.id], types[entry.id]) for entry in entries]
