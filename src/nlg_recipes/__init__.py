"""Structure to text. The names exported here and the `nlg` command are the public surface."""

import os
from importlib import import_module

from nlg_recipes.errors import InputError, NlgError
from nlg_recipes.version import __version__ as __version__

TYPE_CHECKING = False  # type checkers know this name, and importing `typing` would delay the command's start
if TYPE_CHECKING:
    from nlg_recipes.pipelines.checker import Check, Checker
    from nlg_recipes.pipelines.planner import Planner
    from nlg_recipes.pipelines.realizer import Realization, Realizer
    from nlg_recipes.pipelines.tree_editor import TreeEditor
    from nlg_recipes.pipelines.verbalizer import Verbalization, Verbalizer
    from nlg_recipes.reading import read_entries
    from nlg_recipes.trees.formats.reader import read_trees
    from nlg_recipes.trees.tree import Node, Tree

__all__ = [
    "Check",
    "Checker",
    "InputError",
    "NlgError",
    "Node",
    "Planner",
    "Realization",
    "Realizer",
    "Tree",
    "TreeEditor",
    "Verbalization",
    "Verbalizer",
    "read_entries",
    "read_trees",
]
# These are imported on first use, so that the command can answer Ctrl-C before anything slow has begun.
_MODULES = {
    "Check": "pipelines.checker",
    "Checker": "pipelines.checker",
    "Node": "trees.tree",
    "Planner": "pipelines.planner",
    "Realization": "pipelines.realizer",
    "Realizer": "pipelines.realizer",
    "Tree": "trees.tree",
    "TreeEditor": "pipelines.tree_editor",
    "Verbalization": "pipelines.verbalizer",
    "Verbalizer": "pipelines.verbalizer",
    "read_entries": "reading",
    "read_trees": "trees.formats.reader",
}

# By default an idle OpenMP thread spins for milliseconds, so that one busy core elsewhere slows every
# step many times over. The runtime reads this when torch is imported.
if "OMP_WAIT_POLICY" not in os.environ:
    os.environ.setdefault("GOMP_SPINCOUNT", "30000")
# oneDNN keeps a compiled kernel of 0.7 MB for each shape. This many hold those that training reuses.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "1536")


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
