"""`nlg build rel2text`, `everyday`, `encyclopedia`, `post-edits` and `mix`: the editor's data, beside WebNLG."""

import re
from pathlib import Path
from typing import Annotated

import typer

from nlg_recipes.cli.build import Out, app, report
from nlg_recipes.errors import NlgError


@app.command()
def rel2text(
    out: Out,
    source: Annotated[
        Path | None, typer.Option(help="A folder of corpora, or Rel2Text's.", show_default="NLG_DATA, else a download")
    ] = None,
) -> None:
    """Single triples of over a thousand relations, with a sentence each."""
    from nlg_recipes.corpora.rel2text import build_rel2text

    report(build_rel2text(out, source))


@app.command()
def everyday(out: Out) -> None:
    """Model-written sets of facts from ordinary domains, with texts and plans."""
    from nlg_recipes.corpora.everyday import build_everyday

    report(build_everyday(out))


@app.command()
def encyclopedia(out: Out) -> None:
    """Model-written sets with the predicates of DBpedia and Wikidata, with texts and plans."""
    from nlg_recipes.corpora.encyclopedia import build_encyclopedia

    report(build_encyclopedia(out))


@app.command()
def post_edits(out: Out) -> None:
    """Drafted sentences with model-written corrections."""
    from nlg_recipes.corpora.post_edits import build_post_edits

    report(build_post_edits(out))


@app.command()
def mix(
    parts: Annotated[list[str], typer.Argument(metavar="DIR[=N]...", help="Built datasets, and entries to take.")],
    out: Out,
    hold_out: Annotated[
        list[str] | None, typer.Option(metavar="CATEGORY", help="Keep it out of train, and validate on it. Repeatable.")
    ] = None,
) -> None:
    """One dataset of triples from shares of several."""
    from nlg_recipes.corpora.mix import build_mix

    shares: dict[Path, int | None] = {}
    for part in parts:
        counted = re.fullmatch(r"(.+)=([1-9][0-9]{0,9})", part)
        shares[Path(counted[1] if counted else part)] = int(counted[2]) if counted else None
    if len(shares) < len(parts) or out.resolve() in map(Path.resolve, shares):
        raise NlgError("name each dataset once, and another folder with --out")
    report(build_mix(out, shares, hold_out or ()))
