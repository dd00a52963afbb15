"""Reading YAML configs and `--key value` options. Values stay text here, since only a key's type says what `007` is."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import AfterValidator

from nlg_recipes.errors import InputError, NlgError
from nlg_recipes.files import PathLike, read_lines

# A path or a Hub id. It stays a string, because `./shallow` is a folder and `shallow` a shipped checkpoint.
Location = Annotated[str, AfterValidator(lambda text: os.path.expanduser(text))]  # noqa: PTH111


class _TextLoader(yaml.SafeLoader):
    """Reads every scalar but null as text, and refuses a repeated key."""

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        tag = super().resolve(kind, value, implicit)
        return tag if kind is not yaml.ScalarNode or tag.endswith(("null", "merge")) else self.DEFAULT_SCALAR_TAG

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"{key.value} is repeated", problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def parse_yaml(text: str, source: str) -> Any:
    try:
        return yaml.load(text, _TextLoader)
    except RecursionError:
        raise InputError(source, None, "broken YAML: it is nested too deeply") from None
    except (yaml.YAMLError, ValueError) as error:  # the latter from a tag, as in `!!int many`
        mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", None) or "unreadable"
        raise InputError(source, mark.line + 1 if mark else None, f"broken YAML: {cause}") from None


def read_yaml(path: PathLike) -> dict[str, Any]:
    values = parse_yaml("\n".join(read_lines(path)), str(path))
    if not isinstance(values, dict):
        raise InputError(str(path), None, "expected lines of `key: value`")
    return values


def read_extended(path: Path, values: dict[str, Any] | None = None) -> tuple[dict[str, Any], list[Path]]:
    """A config's keys over those of the files that it `extends`, and all the files, nearest first.

    Args:
        path: A YAML file.
        values: The part of it that holds the config, if that is not all of it.
    """
    files, values = [path], read_yaml(path) if values is None else dict(values)
    while "extends" in values:
        if not isinstance(name := values.pop("extends"), str):
            raise InputError(str(files[-1]), None, "extends: expected the name of one file")
        parent = files[-1].parent / Path(name).expanduser()
        if parent.resolve() in map(Path.resolve, files):
            raise InputError(str(files[-1]), None, f"it extends {parent}, which extends it")
        files.append(parent)
        values = read_yaml(parent) | values
    return values, files


def parse_options(arguments: Sequence[str]) -> dict[str, str | bool]:
    """The text of each `--key value` or `--key=value` as it was typed, and True for a bare `--key`."""
    values: dict[str, str | bool] = {}
    rest = list(arguments)
    while rest:
        argument = rest.pop(0)
        if not argument.startswith("--"):
            raise NlgError(f"expected --key value, not {argument!r}")
        key, equals, text = argument[2:].partition("=")
        follows = not equals and rest and not rest[0].startswith("--")
        values[key.replace("-", "_")] = text if equals else rest.pop(0) if follows else True
    return values
