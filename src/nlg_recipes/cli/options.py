"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from nlg_recipes.engines.choice import EngineName

Beams = Annotated[int | None, typer.Option(min=1, help="Beam width; by default the checkpoint's.")]
Engine = Annotated[EngineName, typer.Option(help="What runs the model; by default the fastest that can.")]
Parts = Annotated[
    Path | None,
    typer.Option(metavar="DIR", file_okay=False, help="Keep finished parts here, and go on from those it holds."),
]
Wording = Annotated[str | None, typer.Option(metavar="FILE", help="Your own wording for some predicates, in YAML.")]
