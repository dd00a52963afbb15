"""`nlg score`."""

import typer

app = typer.Typer(help="Score outputs against references.", no_args_is_help=True)
