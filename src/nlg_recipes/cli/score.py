"""`nlg score`."""

import json
from dataclasses import asdict
from typing import Annotated, Any

import typer

app = typer.Typer(help="Score outputs against references.", no_args_is_help=True)

Hypotheses = Annotated[
    str,
    typer.Argument(
        metavar="HYP", help="Tokenized output: an SR submission or a sentence a line; - for standard input."
    ),
]
References = Annotated[str, typer.Argument(metavar="REF", help="A UD file, or a tokenized sentence a line.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


@app.command()
def sr(
    hyp: Hypotheses,
    ref: References,
    as_json: AsJson = False,
    baseline: Annotated[
        str | None, typer.Option(metavar="FILE", help="Another output, to compare with by paired bootstrap.")
    ] = None,
    resamples: Annotated[int, typer.Option(min=1, max=100_000, help="Draws of the bootstrap.")] = 1000,
    seed: Annotated[int, typer.Option(min=0, help="Seed of the bootstrap.")] = 0,
) -> None:
    """BLEU, NIST and DIST, as in the surface realization shared tasks."""
    from nlg_recipes.metrics.bootstrap import paired_bootstrap
    from nlg_recipes.metrics.pairing import read_paired
    from nlg_recipes.metrics.sr import score_sr, signature

    outputs, sentences = read_paired([hyp] if baseline is None else [hyp, baseline], ref)
    references = [sentence.text for sentence in sentences]
    scores = score_sr(outputs[0], references)
    result: dict[str, Any] = {**scores, "sentences": len(references), "signature": signature()}
    lines = {name: f"{name.upper()} {score:6.2f}" for name, score in scores.items()}
    if baseline is not None:
        comparisons = paired_bootstrap(outputs[0], outputs[1], references, resamples=resamples, seed=seed)
        result["signature"] += f"|bs:{resamples}|seed:{seed}"
        result["bootstrap"] = {name: asdict(comparison) for name, comparison in comparisons.items()}
        for name, comparison in comparisons.items():
            low, high = comparison.interval
            lines[name] += (
                f"  baseline {comparison.baseline:6.2f}  difference {comparison.difference:+6.2f}"
                f"  95% interval [{low:+.2f}, {high:+.2f}]  p = {comparison.p:.3g}"
            )
    print(json.dumps(result) if as_json else "\n".join([*lines.values(), result["signature"]]))
