"""`nlg build`. The scripts in dataset_builders/ take the same options, and show each command's steps."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nlg_recipes.cli import inputs
from nlg_recipes.errors import NlgError

if TYPE_CHECKING:
    from nlg_recipes.corpora.card import Description

app = typer.Typer(help="Build a Hub dataset.", no_args_is_help=True)

Out = Annotated[Path, typer.Option(help="The dataset's folder. An earlier build there is replaced.")]
Seed = Annotated[int, typer.Option(help="Seed of the nodes' shuffle.")]
SkipInvalid = Annotated[bool, typer.Option("--skip-invalid", help="Leave malformed trees or sets out, and count them.")]
TripleSource = Annotated[
    Path | None,
    typer.Option(
        help="A folder of corpora, or one with the XML of train, dev and test.",
        show_default="NLG_DATA, else a download",
    ),
]
TreebankSource = Annotated[
    Path | None,
    typer.Option(
        help="A folder of corpora, or your own treebank: a CoNLL-U file or a folder of them.",
        show_default="NLG_DATA, else a download",
    ),
]
TreebankName = Annotated[str | None, typer.Option(help="Your treebank's name in the configs.")]
Language = Annotated[str, typer.Option(help="The treebanks' language, as a code such as fr or de.")]
TextSource = Annotated[
    Path | None,
    typer.Option(help="Text or parsed CoNLL-U: a file or a folder.", show_default="WikiText-103 from the Hub"),
]
Limit = Annotated[int, typer.Option(min=1, max=10**12, help="Take the first so many sentences.")]
# The parser's memory grows with the square of a sentence's length.
MaxChars = Annotated[int, typer.Option(min=1, max=1000, help="Leave longer sentences out.")]
ParserFolder = Annotated[
    Path | None, typer.Option(help="A Stanza model folder.", show_default="Stanza's English model")
]
Exclude = Annotated[
    list[Path] | None,
    typer.Option(help="Leave out the sentences of this file, or of this treebank's dev and test files."),
]
ExcludeMsr = Annotated[bool, typer.Option(help="Leave out the sentences of the shared task's dev and test sets.")]
Part = Annotated[
    str | None, typer.Option(metavar="I/N", help="Do only part I of N. A last run without it joins the parts.")
]
ShardSize = Annotated[int, typer.Option(min=1, max=10**6, help="Sentences in a shard.")]
UserTriples = Annotated[Path, typer.Option(help="Sets of triples with their texts, in any format of `nlg verbalize`.")]
Share = Annotated[float, typer.Option(help="This split's share of the sets.")]
SplitSeed = Annotated[int, typer.Option(help="Seed of the draw of the splits.")]


@app.command()
def msr(
    out: Out,
    source: TreebankSource = None,
    name: TreebankName = None,
    seed: Seed = 0,
    skip_invalid: SkipInvalid = False,
    language: Language = "en",
) -> None:
    """The shared task's inputs and sentences, for its English or French treebanks, or for yours in any language."""
    from nlg_recipes.corpora.msr import build_msr

    report(build_msr(out, source, name, seed, skip_invalid, language))


@app.command()
def wikitext_ud(
    out: Out,
    source: TextSource = None,
    limit: Limit = 500_000,
    max_chars: MaxChars = 150,
    parser: ParserFolder = None,
    exclude: Exclude = None,
    exclude_msr: ExcludeMsr = True,
    part: Part = None,
    shard_size: ShardSize = 5000,
    seed: Seed = 0,
    skip_invalid: SkipInvalid = False,
) -> None:
    """Parsed text as shallow and deep trees, for pre-training. Run it again to resume."""
    from nlg_recipes.corpora.wikitext import Options, build_wikitext

    options = Options(source, limit, max_chars, parser, exclude or (), exclude_msr, shard_size, seed, skip_invalid)
    if description := build_wikitext(out, options, parse_part(part)):
        report(description)


@app.command()
def deepnlg(out: Out, source: TripleSource = None) -> None:
    """Sets of triples with their texts' annotated plans, from the enriched WebNLG 2017."""
    from nlg_recipes.corpora.deepnlg import build_deepnlg

    report(build_deepnlg(out, source))


@app.command()
def webnlg(out: Out, source: TripleSource = None) -> None:
    """WebNLG 2020 English, with a plan for each text: DeepNLG's where it has one, else a derived one."""
    from nlg_recipes.corpora.webnlg import build_webnlg

    report(build_webnlg(out, source))


@app.command()
def triples(
    out: Out,
    source: UserTriples,
    validation: Share = 0.1,
    test: Share = 0.1,
    seed: SplitSeed = 0,
    skip_invalid: SkipInvalid = False,
    subject: inputs.Subject = None,
    references: inputs.References = None,
    columns: inputs.Columns = None,
    exclude: inputs.Exclude = None,
    sheet: inputs.Sheet = None,
    decimal: inputs.Decimal = None,
) -> None:
    """Your own sets of triples with their texts: from a table, a graph, JSON or XML."""
    from nlg_recipes.corpora.user_triples import build_triples

    names = {"subject": subject, "references": references, "columns": columns, "exclude": exclude}
    report(build_triples(out, source, validation, test, seed, skip_invalid, **names, sheet=sheet, decimal=decimal))


def parse_part(text: str | None) -> tuple[int, int] | None:
    """The value of --part as two numbers."""
    if text is None:
        return None
    match = re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise NlgError(f"--part must be I/N with I from 1 to N, such as 1/4, not {text!r}")
    return int(match[1]), int(match[2])


def report(description: "Description") -> None:
    """Print a line for each split, and on standard error what was left out."""
    for split in description.splits:
        print(split.config, split.name, split.rows, split.origin, sep="\t")
    for reason, count in sorted(description.left_out.items()):
        typer.echo(f"Left out, {reason}: {count:,}", err=True)
