"""What the card of a planner says, and that of a model that writes text from triples."""

from typing import Any

from nlg_recipes.hub.card_parts import Parts, Result, method, public_name
from nlg_recipes.hub.published import PLANNING_PAPER, PUBLISHED_PQM, PUBLISHED_WEBNLG_BLEU
from nlg_recipes.markdown import code, escape, table

_SUMMARIES = {
    "planner": "Orders a set of RDF triples and groups them into sentences. Every plan has each triple exactly once.",
    "editor": "Writes English text for triples of any domain, by editing a draft that rules wrote from their plan.",
    "realizer": "Writes English text for RDF triples, following a plan of their order and their sentences.",
    "end-to-end": "Writes English text straight from a set of RDF triples.",
    "teacher-exposure": "Writes English text straight from a set of RDF triples. It also learned to complete texts.",
}
_PYTHON = """\
from nlg_recipes import {name}

triples = [("Skarvø Light", "location", "Port Amsel"), ("Port Amsel", "population", "4120")]
print({name}.from_pretrained("MODEL")([triples]))"""
_PLAN_COLUMNS = {"pqm": "PQM", "tau": "τ", "alpha": "α", "draft_pqm": "PQM with `--fast`"}
_TEXT_COLUMNS = {"bleu": "BLEU", "chrf": "chrF++", "missing": "triples lacking a value, %"}
_PLAN_LIMITS = (
    "It reads English predicates and the shape of the graph, and never the values. It plans up to seven triples at "
    "a time, so a larger set is parted by subject first."
)
_TEXT_LIMITS = (
    "English only. It reads bare triples, and bends a predicate that it has not met toward one that it has. The "
    "scores are of its own texts, with `--no-check`; by default a text that fails the check falls back to the draft."
)
_EDITOR_LIMITS = (
    "English only. It knows of a predicate what its name says, so a cryptic one needs a wording. It rewrites only "
    "lone facts and predicates that it has learnt, in the words that it has learnt for them. It corrects the draft of "
    "all else, and guesses no gender. All of that costs BLEU. The checks that it falls back by chose the texts that "
    "are scored here, and can be wrong."
)
# The sizes of the test sets that the published figures are for.
_DEEPNLG_TEST, _WEBNLG_TEST = 1820, 1779


def triple_parts(results: dict[str, Any]) -> Parts:
    task, reports = results["task"], sorted(results["scores"].items())
    plans = task == "planner"
    metrics = ("pqm",) if plans else ("bleu", "chrf")
    return Parts(
        title="Planner for RDF triples" if plans else f"English text from RDF triples: {task}",
        task="Micro-planning" if plans else "Data-to-text generation",
        tags=["data-to-text", "rdf", "webnlg"],
        summary=_SUMMARIES[task],
        command=f"nlg {'plan' if plans else 'verbalize'} triples.txt --model MODEL",
        python=_PYTHON.format(name="Planner" if plans else "Verbalizer"),
        scores=[_scores(split, report, plans, results["config"]["dataset"]) for split, report in reports],
        entries=[
            Result(
                report["dataset"],
                f"{public_name(report['dataset'], 1)}, {name}",
                split.partition(",")[0],
                {m: scores[m] for m in metrics},
            )
            for split, report in reports
            for name, scores in report["subsets"].items()
        ],
        limits=_PLAN_LIMITS if plans else _EDITOR_LIMITS if task == "editor" else _TEXT_LIMITS,
    )


def _scores(split: str, report: dict[str, Any], plans: bool, trained_on: str) -> str:
    columns, digits = (_PLAN_COLUMNS, 4) if plans else (_TEXT_COLUMNS, 2)
    subsets, overall = report["subsets"], report["subsets"]["all"]
    rows = [[name, f"{row['entries']:,}", *(f"{row[m]:.{digits}f}" for m in columns)] for name, row in subsets.items()]
    notes = [method(report)]
    if report["entries"] < report["of"]:
        notes.append(f"These are {report['entries']:,} of the split's {report['of']:,} entries.")
    if report["dataset"] != trained_on and any("unseen" in name for name in subsets):
        notes.append(
            f"The entries are from {code(public_name(report['dataset']))}. *Unseen* means absent from that dataset's "
            "train split, and this checkpoint was trained on other data."
        )
    if "planner" in report:
        notes.append(
            f"The plans are from {code(public_name(report['planner']))}, and {overall['followed']:.1f}% of the texts "
            "have their plan's sentences."
        )
    if "steps" in report:
        steps = ", ".join(f"{code(str(step))} {count:,}" for step, count in report["steps"].items())
        notes.append(f"The texts by the step that wrote them: {steps}.")
    parts = [
        f"### {escape(split.capitalize())}",
        table(["subset", "entries", *columns.values()], rows),
        " ".join(notes),
    ]
    if split == "test" and plans and report["entries"] == _DEEPNLG_TEST:
        parts.append(f"The published PQM of {PLANNING_PAPER} is {PUBLISHED_PQM}.")
    elif split == "test" and not plans and report["entries"] == _WEBNLG_TEST:
        rows = [[f"{system} (published)", f"{bleu:.2f}"] for system, bleu in PUBLISHED_WEBNLG_BLEU.items()]
        parts += [
            table(["system", "test BLEU"], [["this checkpoint", f"{overall['bleu']:.2f}"], *rows]),
            f"The paper is {PLANNING_PAPER}. It names neither the size of its T5 nor its split.",
        ]
    return "\n\n".join(parts)
