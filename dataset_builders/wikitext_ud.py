"""Build WikiText-UD, as `nlg build wikitext-ud` does.

python dataset_builders/wikitext_ud.py --out data/wikitext-ud
"""

import typer

from nlg_recipes.cli.build import wikitext_ud
from nlg_recipes.cli.reporting import plain_errors

if __name__ == "__main__":
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(wikitext_ud)
    with plain_errors():
        app()
