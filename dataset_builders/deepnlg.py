"""Build the DeepNLG dataset, as `nlg build deepnlg` does.

python dataset_builders/deepnlg.py --out data/deepnlg
"""

import typer

from nlg_recipes.cli.build import deepnlg
from nlg_recipes.cli.reporting import plain_errors

if __name__ == "__main__":
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(deepnlg)
    with plain_errors():
        app()
