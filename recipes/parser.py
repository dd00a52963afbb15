"""Train a small Stanza model, for `nlg build wikitext-ud --parser`, and print its scores on dev.

python recipes/parser.py UD_English-EWT --out runs/parser
"""

import json
from pathlib import Path
from typing import Annotated

import typer

from nlg_recipes.cli.reporting import run_script


def main(
    treebank: Annotated[Path, typer.Argument(help="A folder with a train and a dev file in CoNLL-U.")],
    out: Annotated[Path, typer.Option(help="The model's folder, which must be new.")],
    steps: Annotated[int, typer.Option(min=1, help="Training steps of each model.")] = 600,
    size: Annotated[int, typer.Option(min=8, help="Width of the hidden layers.")] = 96,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1)] = 0,
) -> None:
    """Train a tokenizer, a tagger, a lemmatizer and a parser with Stanza's own trainers."""
    from nlg_recipes.corpora.parser_training import train_parser

    print(json.dumps(train_parser(treebank, out, steps, size, seed)))


if __name__ == "__main__":
    run_script(main)
