"""Build the MSR dataset, as `nlg build msr` does.

python dataset_builders/msr.py --out data/msr
"""

import typer

from nlg_recipes.cli.build import msr
from nlg_recipes.cli.reporting import plain_errors

if __name__ == "__main__":
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(msr)
    with plain_errors():
        app()
