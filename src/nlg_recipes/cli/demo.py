"""`nlg demo`."""

from typing import Annotated

import typer


def demo(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="By default the first free one from 7860.")] = None,
    fast: Annotated[bool, typer.Option("--fast", help="Write drafts alone. Only a check loads a model.")] = False,
    model: Annotated[str, typer.Option(help="The text model: a shipped name, a folder or a Hub id.")] = "editor",
    planner: Annotated[str, typer.Option(help="`counts`, the neural `planner`, a folder or a Hub id.")] = "counts",
    checker: Annotated[str, typer.Option(help="The model that checks texts.")] = "checker",
    tree_model: Annotated[
        list[str] | None, typer.Option(help="A model for trees, in place of the shipped ones. May be repeated.")
    ] = None,
) -> None:
    """Serve a playground on 127.0.0.1: rearrange a plan, check a text or edit a tree in the browser."""
    from nlg_recipes.demo.models import Models

    models = Models(model, planner, checker, tree_model or (), fast)
    from nlg_recipes.demo.server import serve  # Gradio is slow to import, so a bad name is refused first

    serve(models, port)
