"""Build the WebNLG dataset, as `nlg build webnlg` does.

python dataset_builders/webnlg.py --out data/webnlg
"""

import typer

from nlg_recipes.cli.build import webnlg
from nlg_recipes.cli.reporting import plain_errors

if __name__ == "__main__":
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(webnlg)
    with plain_errors():
        app()
