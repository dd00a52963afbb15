"""`nlg build`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from nlg_recipes.corpora.card import Description

app = typer.Typer(help="Build a Hub dataset.", no_args_is_help=True)

Out = Annotated[Path, typer.Option(help="The dataset's folder. An earlier build there is replaced.")]
Seed = Annotated[int, typer.Option(help="Seed of the nodes' shuffle.")]
SkipBad = Annotated[bool, typer.Option("--skip-bad", help="Leave malformed trees out, and count them.")]


@app.command()
def msr(
    out: Out,
    source: Annotated[
        Path | None,
        typer.Option(
            help="A folder of corpora, or your own treebank: a CoNLL-U file or a folder of them.",
            show_default="NLG_DATA, else a download",
        ),
    ] = None,
    name: Annotated[str | None, typer.Option(help="Your treebank's name in the configs.")] = None,
    seed: Seed = 0,
    skip_bad: SkipBad = False,
) -> None:
    """The shared task's shallow and deep tracks, for its four English treebanks or for your own."""
    from nlg_recipes.corpora.msr import build_msr

    _report(build_msr(out, source, name, seed, skip_bad))


def _report(about: "Description") -> None:
    for split in about.splits:
        print(split.config, split.name, split.rows, split.origin, sep="\t")
    for reason, count in sorted(about.left_out.items()):
        typer.echo(f"Left out, {reason}: {count:,}", err=True)
