"""`nlg analyze`."""

import json
import logging
from pathlib import Path
from typing import Annotated

import typer

from nlg_recipes.cli.score import AsJson, Hypotheses, References, Skip
from nlg_recipes.errors import NlgError
from nlg_recipes.files import source_name, write_text

logger = logging.getLogger(__name__)


def analyze(
    hyp: Hypotheses,
    ref: References,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write an HTML report here.")] = None,
    as_json: AsJson = False,
    skip_invalid: Skip = False,
) -> None:
    """Count how an output differs from its references, by kind, and show it in an HTML report."""
    from nlg_recipes.analysis.differences import analyze_sentence, count_kinds
    from nlg_recipes.analysis.kinds import label
    from nlg_recipes.analysis.report import render_report
    from nlg_recipes.metrics.pairing import read_paired
    from nlg_recipes.metrics.sr import score_sr, signature

    if out is not None:
        _check_destination(out, [hyp, ref])
    (hypotheses,), references = read_paired([hyp], ref, skip_invalid)
    analyses = [
        analyze_sentence(reference.id or str(number), hypothesis, reference.text)
        for number, (hypothesis, reference) in enumerate(zip(hypotheses, references, strict=True), 1)
    ]
    if out is not None:
        scores = score_sr(hypotheses, [reference.text for reference in references])
        # Reports get passed on, so they name the files without their folders.
        names = Path(source_name(hyp)).name, Path(source_name(ref)).name
        write_text(out, render_report(analyses, scores, signature(), *names))
        logger.info("wrote %s", out)

    counts = count_kinds(analyses)
    exact = sum(not analysis.differences for analysis in analyses)
    if as_json:
        print(json.dumps({"sentences": len(analyses), "exact": exact, "kinds": counts}))
        return
    print(f"{'kind':<14}{'differences':>12}{'sentences':>11}")
    for kind, count in counts.items():
        print(f"{label(kind):<14}{count['differences']:>12}{count['sentences']:>11}")
    print(f"{exact} of {len(analyses)} sentences match exactly")


def _check_destination(out: Path, inputs: list[str]) -> None:
    if str(out) == "-" or (out.exists() and not out.is_file()):
        raise NlgError(f"{out}: --out takes the name of a file, such as report.html")
    if out.resolve() in [Path(name).resolve() for name in inputs]:
        raise NlgError(f"{out}: the report would overwrite this input")
