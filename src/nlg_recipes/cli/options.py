"""Options that several commands share."""

from typing import Annotated

import typer

from nlg_recipes.engines.choice import EngineName

Beams = Annotated[int | None, typer.Option(min=1, help="Beam width; by default the checkpoint's.")]
Engine = Annotated[EngineName, typer.Option(help="What runs the model; by default the fastest that can.")]
Wording = Annotated[str | None, typer.Option(metavar="FILE", help="Your own wording for some predicates, in YAML.")]
