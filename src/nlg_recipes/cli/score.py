"""`nlg score`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from nlg_recipes.cli import inputs
from nlg_recipes.cli.build import ParserFolder
from nlg_recipes.errors import NlgError

if TYPE_CHECKING:
    from nlg_recipes.metrics.bootstrap import Comparison

app = typer.Typer(help="Score outputs against references.", no_args_is_help=True)

Hypotheses = Annotated[
    str,
    typer.Argument(
        metavar="HYP", help="Tokenized output: a sentence a line, JSON lines or an SR submission; - for standard input."
    ),
]
References = Annotated[str, typer.Argument(metavar="REF", help="A UD file, or a tokenized sentence a line.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Baseline = Annotated[
    str | None, typer.Option(metavar="FILE", help="Another output, to compare with by paired bootstrap.")
]
Skip = Annotated[bool, typer.Option("--skip-invalid", help="Leave a bad item out of the scores, with a warning.")]
Resamples = Annotated[int, typer.Option(min=1, max=100_000, help="Draws of the bootstrap.")]
Seed = Annotated[int, typer.Option(min=0, help="Seed of the bootstrap.")]
Texts = Annotated[
    str, typer.Argument(metavar="HYP", help="A text a line, or JSON lines with a `text`; - for standard input.")
]

_LABELS = {"chrf": "chrF++", "missing": "missing values (% of triples)"}


@app.command()
def sr(
    hyp: Hypotheses,
    ref: References,
    as_json: AsJson = False,
    baseline: Baseline = None,
    resamples: Resamples = 1000,
    seed: Seed = 0,
    skip_invalid: Skip = False,
) -> None:
    """BLEU, NIST and DIST, as in the surface realization shared tasks."""
    from nlg_recipes.metrics.bootstrap import paired_bootstrap
    from nlg_recipes.metrics.pairing import read_paired
    from nlg_recipes.metrics.sr import score_sr, signature

    outputs, sentences = read_paired([hyp] if baseline is None else [hyp, baseline], ref, skip_invalid)
    references = [sentence.text for sentence in sentences]
    scores = score_sr(outputs[0], references)
    result: dict[str, Any] = {**scores, "sentences": len(references), "signature": signature()}
    lines = _lines(scores)
    if baseline is not None:
        comparisons = paired_bootstrap(outputs[0], outputs[1], references, resamples=resamples, seed=seed)
        _add_comparisons(result, lines, comparisons, resamples, seed)
    print(json.dumps(result) if as_json else "\n".join([*lines.values(), result["signature"]]))


@app.command()
def webnlg(
    hyp: Texts,
    ref: Annotated[
        str, typer.Argument(metavar="REF", help="Triples with their texts: WebNLG XML, JSON, a table or RDF.")
    ],
    as_json: AsJson = False,
    types: Annotated[
        Path | None,
        typer.Option(help="JSON with each entry's instance type.", show_default="WebNLG's file beside its test set"),
    ] = None,
    baseline: Baseline = None,
    resamples: Resamples = 1000,
    seed: Seed = 0,
    skip_invalid: Skip = False,
    subject: inputs.Subject = None,
    references: inputs.References = None,
    columns: inputs.Columns = None,
    exclude: inputs.Exclude = None,
    sheet: inputs.Sheet = None,
    decimal: inputs.Decimal = None,
) -> None:
    """BLEU, chrF++ and the share of triples with a value missing, overall and by instance type."""
    from nlg_recipes.metrics.entry_files import read_scored_texts
    from nlg_recipes.metrics.webnlg import compare_texts, score_by_type, signature
    from nlg_recipes.triples.instance_types import instance_types

    _check_one_stdin(hyp, ref, baseline)
    names = {"subject": subject, "references": references, "columns": columns, "exclude": exclude}
    outputs = [hyp] if baseline is None else [hyp, baseline]
    (texts, *others), entries = read_scored_texts(outputs, ref, skip_invalid, **names, sheet=sheet, decimal=decimal)
    scores, by_type = score_by_type(texts, entries, instance_types(entries, ref, types))
    result: dict[str, Any] = {**scores, "entries": len(entries), "by_type": by_type, "signature": signature()}
    lines = _lines(scores)
    if baseline is not None:
        comparisons = compare_texts(texts, others[0], entries, resamples, seed)
        _add_comparisons(result, lines, comparisons, resamples, seed)
    for name, subset in by_type.items():
        lines[f" {name}"] = f"{name} ({subset['entries']:,}): " + "  ".join(
            _lines({key: subset[key] for key in scores}).values()
        )
    print(json.dumps(result) if as_json else "\n".join([*lines.values(), result["signature"]]))


@app.command()
def plans(
    hyp: Annotated[str, typer.Argument(metavar="HYP", help="JSON lines with a `plan`, or - for standard input.")],
    ref: Annotated[str, typer.Argument(metavar="REF", help="JSON lines with `plans` or a `plan`, or DeepNLG's XML.")],
    as_json: AsJson = False,
    weight: Annotated[
        float, typer.Option("--lambda", min=0, max=1, help="The weight of order against grouping.")
    ] = 0.7,
    skip_invalid: Skip = False,
) -> None:
    """PQM, with its parts: Kendall's tau of the order, and alpha of the grouping."""
    from nlg_recipes.metrics.entry_files import read_plan_pairs
    from nlg_recipes.metrics.pqm import score_plans

    _check_one_stdin(hyp, ref)
    outputs, references, unscored = read_plan_pairs(hyp, ref, skip_invalid)
    scores = score_plans(outputs, references, weight)
    result = {**scores, "lambda": weight, "entries": len(outputs), "without_reference": unscored}
    lines = [f"{'PQM' if name == 'pqm' else name} {score:.4f}" for name, score in scores.items()]
    lines.append(f"lambda {weight:g}, {len(outputs):,} entries; {unscored:,} more have no reference plan")
    print(json.dumps(result) if as_json else "\n".join(lines))


@app.command()
def cohesion(
    hyp: Texts,
    as_json: AsJson = False,
    parser: ParserFolder = None,
) -> None:
    """Words and sentences a text, and coordinations and dependent clauses a sentence."""
    from nlg_recipes.corpora.parsing import Parser
    from nlg_recipes.metrics.cohesion import score_cohesion
    from nlg_recipes.metrics.entry_files import read_texts

    texts, model = read_texts(hyp), Parser(parser)
    scores = score_cohesion(model.parse_texts(texts))
    result = {**scores, "texts": len(texts), "parser": model.identity()}
    lines = [f"{name.replace('_', ' '):20} {score:6.2f}" for name, score in scores.items()]
    print(json.dumps(result) if as_json else "\n".join([*lines, model.identity()]))


def _check_one_stdin(*files: str | None) -> None:
    if files.count("-") > 1:
        raise NlgError("only one of the files can be standard input (-)")


def _lines(scores: dict[str, float]) -> dict[str, str]:
    return {name: f"{_LABELS.get(name, name.upper())} {score:6.2f}" for name, score in scores.items()}


def _add_comparisons(
    result: dict[str, Any], lines: dict[str, str], comparisons: dict[str, "Comparison"], resamples: int, seed: int
) -> None:
    result["signature"] += f"|bs:{resamples}|seed:{seed}"
    result["bootstrap"] = {name: asdict(comparison) for name, comparison in comparisons.items()}
    for name, comparison in comparisons.items():
        low, high = comparison.interval
        lines[name] += (
            f"  baseline {comparison.baseline:6.2f}  difference {comparison.difference:+6.2f}"
            f"  95% interval [{low:+.2f}, {high:+.2f}]  p = {comparison.p:.3g}"
        )
