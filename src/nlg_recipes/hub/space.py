"""The files of a Space that runs the playground."""

from importlib.metadata import requires, version
from pathlib import Path

PACKAGE = Path(__file__).parent.parent

_APP = """\
from nlg_recipes.demo.models import Models
from nlg_recipes.demo.server import serve

serve(Models(), host=None)
"""
_DESCRIPTION = """\
# nlg-recipes playground

Turn facts into text and rearrange its plan, check a text against facts, or edit a dependency tree and see its sentence.

The code is under Apache-2.0. The checkpoints in `nlg_recipes/checkpoints` are under CC BY-NC-SA 4.0, after their data:
no commercial use. Each has a card that credits its sources.
"""


def package_files() -> list[str]:
    """The package with its checkpoints, relative to its parent. It is on no index, so a Space holds its own copy."""
    paths = (path.relative_to(PACKAGE.parent) for path in PACKAGE.rglob("*") if path.is_file())
    return sorted(
        path.as_posix() for path in paths if not any(part.startswith((".", "__pycache__")) for part in path.parts)
    )


def space_files() -> dict[str, bytes]:
    """The card, the program and its requirements, by their names."""
    from huggingface_hub import SpaceCardData

    metadata = SpaceCardData(
        title="nlg-recipes playground",
        sdk="gradio",
        sdk_version=version("gradio"),
        python_version="3.11",
        app_file="app.py",
        license="cc-by-nc-sa-4.0",
    )
    requirements = [line for line in requires("nlg-recipes") or () if "extra ==" not in line]
    texts = {
        "README.md": f"---\n{metadata.to_yaml()}\n---\n\n{_DESCRIPTION}",
        "app.py": _APP,
        "requirements.txt": "".join(f"{line}\n" for line in requirements),
    }
    return {name: text.encode() for name, text in texts.items()}
