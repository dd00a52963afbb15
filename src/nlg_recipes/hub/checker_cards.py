"""What a checker's card says."""

from typing import Any

from nlg_recipes.hub.card_parts import Parts, Result, method, public_name
from nlg_recipes.markdown import escape, table

_PYTHON = """\
from nlg_recipes import Checker

triples = [("Skarvø Light", "location", "Port Amsel"), ("Port Amsel", "population", "4120")]
print(Checker.from_pretrained("MODEL")([triples], ["Skarvø Light is in Port Amsel."]))"""
_COLUMNS = {"caught": ("unfaithful caught, %", 1), "flagged": ("faithful flagged, %", 1), "auc": ("AUC", 3)}
_LIMITS = (
    "English only. It holds a text to the given facts, and knows nothing of what is true. It misses some faults and "
    "flags some right texts, free paraphrases most of all, so a pass is no proof. It needs nlg-recipes, which lays out "
    "its input and adds rules for numbers, dates and codes."
)


def checker_parts(results: dict[str, Any]) -> Parts:
    reports = sorted(results["scores"].items())
    return Parts(
        title="Checker of texts against their triples",
        task="Faithfulness checking",
        tags=["data-to-text", "faithfulness", "natural-language-inference"],
        summary="Says of each triple whether an English text states, misses or contradicts it, and lists the sentences "
        "that the triples do not support.",
        command="nlg check triples.txt texts.txt --model MODEL",
        python=_PYTHON,
        scores=[_scores(split, report) for split, report in reports],
        entries=[
            Result(
                report["dataset"],
                f"{public_name(report['dataset'], 1)}, {name}",
                split,
                {metric: scores[metric] for metric in _COLUMNS if metric in scores},
            )
            for split, report in reports
            for name, scores in report["corpora"].items()
        ],
        limits=_LIMITS,
    )


def _scores(split: str, report: dict[str, Any]) -> str:
    rows = [
        [name, f"{scores['unfaithful']:,}", f"{scores['faithful']:,}"]
        + [f"{scores[metric]:.{digits}f}" if metric in scores else "" for metric, (_, digits) in _COLUMNS.items()]
        for name, scores in report["corpora"].items()
    ]
    header = ["corpus", "unfaithful texts", "faithful texts", *(title for title, _ in _COLUMNS.values())]
    notes = [method(report)]
    if report["texts"] < report["of"]:
        notes.append(f"These are {report['texts']:,} of the split's {report['of']:,} texts.")
    if "everyday" in report["corpora"]:
        notes.append("The everyday texts are model-written and model-labelled.")
    return "\n\n".join([f"### {escape(split.capitalize())}", table(header, rows), " ".join(notes)])
