"""The `nlg` command. Each command imports what it needs when it runs, so that `--help` answers at once."""

import typer

from nlg_recipes.cli import (
    analyze,
    build_editor_data,
    check,
    convert,
    demo,
    evaluate,
    publish,
    realize,
    score,
    train,
    verbalize,
)
from nlg_recipes.cli.processes import launchable
from nlg_recipes.cli.reporting import plain_errors

app = typer.Typer(
    help="Turn dependency trees and RDF triples into text; build the data, train the models and score them.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(launchable(realize.realize))
app.command()(launchable(verbalize.plan))
app.command()(launchable(verbalize.verbalize))
app.command()(launchable(check.check))
app.command()(demo.demo)
app.add_typer(convert.app, name="convert")
app.add_typer(build_editor_data.app, name="build")
app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(train.train)
app.command()(evaluate.evaluate)
app.add_typer(score.app, name="score")
app.command()(analyze.analyze)
app.command()(publish.publish)
app.command()(publish.export)


def main() -> None:
    with plain_errors():
        app(prog_name="nlg")
