"""`nlg build`."""

import typer

app = typer.Typer(help="Build a Hub dataset.", no_args_is_help=True)
