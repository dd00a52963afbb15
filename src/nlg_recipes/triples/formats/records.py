"""Tables that a program holds: DataFrames, Datasets, dicts of columns, and records as JSON has them too."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from numbers import Real
from typing import Any

from nlg_recipes.errors import InputError
from nlg_recipes.triples.formats.cells import Typed, cell_text, is_whole
from nlg_recipes.triples.formats.table import SAMPLE_ROWS, Row, Table

_DEEPEST = 20  # lists and dicts within a cell


def records_of(source: Any, name: str) -> Iterable[Any]:
    """The rows of a program's table. No library is imported to find out whose table it is."""
    if hasattr(source, "itertuples"):  # pandas
        frame = source.reset_index(allow_duplicates=True) if any(source.index.names) else source
        header = [" ".join(map(str, name)).strip() if isinstance(name, tuple) else name for name in frame.columns]
        if len(set(header)) < len(header):
            raise InputError(name, None, "two columns have the same name")
        # An array gives a float32 as it is, where `itertuples` would add ten digits of noise.
        columns = [frame.iloc[:, place].array for place in range(len(header))]
        return (dict(zip(header, row, strict=True)) for row in zip(*columns, strict=True))
    if hasattr(source, "with_format") and hasattr(source, "features"):  # datasets
        features = source.features or {}
        rows = source.with_format(None)
        return ({key: _decoded(value, features.get(key)) for key, value in row.items()} for row in rows)
    if hasattr(source, "iter_rows"):  # polars
        return source.iter_rows(named=True)
    if hasattr(source, "to_batches"):  # Arrow
        return (row for batch in source.to_batches(SAMPLE_ROWS) for row in batch.to_pylist())
    if hasattr(source, "to_frame") and all(isinstance(key, str) for key in source.index):
        return [source.to_dict()]  # a row of pandas, as `DataFrame.apply` gives it
    if isinstance(source, Mapping):
        return _from_mapping(source, name)
    if not isinstance(source, Iterable) or isinstance(source, bytes) or hasattr(source, "read"):
        raise InputError(name, None, "expected a path, a DataFrame, a Dataset, a list of dicts or an rdflib Graph")
    return (row._asdict() if hasattr(row, "_asdict") else row for row in source)


def _from_mapping(source: Mapping[Any, Any], name: str) -> Iterable[Any]:
    """Columns by name, as `Dataset.map` gives a batch, or else one record."""
    columns = dict(source)
    if any(hasattr(column, "features") for column in columns.values()):
        raise InputError(name, None, f"give one of its splits: {', '.join(map(str, columns))}")
    if not all(map(is_sequence, columns.values())):
        return numbered_records(columns) or [columns]
    if len(set(map(len, columns.values()))) > 1:
        raise InputError(name, None, "the columns differ in length")
    return (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))


def numbered_records(columns: Mapping[Any, Any]) -> list[dict[Any, Any]]:
    """The rows of `{column: {row number: cell}}`, which pandas' `to_dict` and `to_json` write, or else none."""
    numbers = next(iter(columns.values()), None)
    if not isinstance(numbers, Mapping) or not all(str(number).isdigit() for number in numbers):
        return []
    if not all(isinstance(cells, Mapping) and cells.keys() == numbers.keys() for cells in columns.values()):
        return []
    return [{key: cells[number] for key, cells in columns.items()} for number in numbers]


def _decoded(value: Any, feature: Any) -> Any:
    if isinstance(value, list):
        inner = feature[0] if isinstance(feature, list) else getattr(feature, "feature", feature)
        return [_decoded(member, inner) for member in value]
    if isinstance(value, dict) and isinstance(feature, Mapping):
        return {key: _decoded(member, feature.get(key)) for key, member in value.items()}
    if value is not None and hasattr(feature, "int2str"):  # a ClassLabel, which has -1 for none
        return feature.int2str(value) if value >= 0 else None
    if value is not None and getattr(feature, "dtype", None) == "float32":
        return float(f"{value:.7g}")
    return value


def is_sequence(value: Any) -> bool:
    return isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0


def records_table(records: Iterable[tuple[int, Any]], name: str) -> Table:
    """A table of numbered dicts, whose keys are its columns. An InputError among them is a bad row."""
    records = iter(records)
    sample = list(islice(records, SAMPLE_ROWS))
    dicts = [record for _, record in sample if isinstance(record, Mapping)]
    keys = dict.fromkeys(key for record in dicts for key in record)
    header = [str(key).strip() for key in keys]
    fractional = {key for record in dicts for key, value in record.items() if _is_fractional(value)}

    def row(number: int, record: Any) -> Row:
        if not isinstance(record, Mapping):
            return Row(number, [], record.cause if isinstance(record, InputError) else "a row is a dict of its columns")
        for key in record:
            if key not in keys:
                keys[key] = None
                header.append(str(key).strip())
        try:
            cells = [_cell(record.get(key), key not in fractional, 0) for key in keys]
        except ValueError as error:
            return Row(number, [], str(error))
        return Row(number, cells)

    rows: Iterator[Row] = (row(*numbered) for numbered in chain(sample, records))
    return Table(name, header, rows)


def _is_fractional(value: Any) -> bool:
    if isinstance(value, Typed):  # a number of JSON
        value = float(value)
    return isinstance(value, Real) and not isinstance(value, int) and value == value and not is_whole(value)


def _cell(value: Any, whole: bool, depth: int) -> Any:
    if depth > _DEEPEST:
        raise ValueError(f"a cell is nested over {_DEEPEST} deep")
    if isinstance(value, bytes):
        raise ValueError("a cell holds bytes; decode its column, or drop it")
    if isinstance(value, Mapping):
        return {str(key): _cell(member, whole, depth + 1) for key, member in value.items()}
    if is_sequence(value) or isinstance(value, set):
        return [_cell(member, whole, depth + 1) for member in (sorted(value, key=str) if type(value) is set else value)]
    if isinstance(value, Typed):
        return Typed(value.removesuffix(".0")) if whole else value
    return value.strip() if isinstance(value, str) else cell_text(value, whole)
