"""`nlg train`, and the command line of the scripts in recipes/."""

import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from nlg_recipes.training.config import Config

_SAMPLE = Path(__file__).parent.parent / "sample"
_USAGE = """\
usage: accelerate launch {script} [CONFIG.yaml] [--key value ...]

Without a config it runs on a small bundled sample. docs/training.md lists the keys.
"""
_REAL_RUNS = {
    "checker": """\
  nlg build checks --out data/checks
  accelerate launch recipes/checker.py recipes/triples/checker.yaml""",
    "finetune": """\
  nlg build msr --out data/msr
  accelerate launch recipes/finetune.py recipes/shallow/finetune.yaml""",
    "pretrain": """\
  nlg build wikitext-ud --out data/wikitext-ud
  accelerate launch recipes/pretrain.py recipes/deep/pretrain.yaml --dataset data/wikitext-ud""",
    "planner": """\
  nlg build deepnlg --out data/deepnlg
  accelerate launch recipes/planner.py recipes/triples/planner.yaml""",
    "realizer": """\
  nlg build webnlg --out data/webnlg
  accelerate launch recipes/realizer.py recipes/triples/realizer.yaml""",
}


def train(
    context: typer.Context,
    config: Annotated[str, typer.Argument(help="A YAML config, whose keys --key value overrides.")],
) -> None:
    """Train a checkpoint, or resume the run that the config began."""
    from nlg_recipes.training import run
    from nlg_recipes.training.config import load_config

    settings = load_config(config, context.args)
    print_results(run.train(settings, shlex.join(["nlg", "train", config, *context.args])), settings.output_dir)


def parse_config(sample: str) -> tuple["Config", str]:
    """A recipe's config and its command line, from `[CONFIG.yaml] [--key value ...]` in `sys.argv`.

    Args:
        sample: The bundled config that stands in for a missing one: pretrain, finetune, planner or realizer.
    """
    from nlg_recipes.training.config import load_config

    script, *arguments = sys.argv
    if {"-h", "--help"} & set(arguments):
        print(_USAGE.format(script=script), end="")
        sys.exit(0)
    # The command is published with the card, so it does not say where the checkout is.
    shown = Path(*Path(script).parts[-2:]) if Path(script).is_absolute() else script
    command = shlex.join(["accelerate", "launch", str(shown), *arguments])
    if arguments and not arguments[0].startswith("--"):
        return load_config(arguments[0], arguments[1:]), command
    config = load_config(_SAMPLE / f"{sample}.yaml", arguments)
    if config.dataset == "sample":
        print(f"This runs on the bundled sample. For a real run:\n{_REAL_RUNS[sample]}\n", file=sys.stderr)
    return config, command


def print_results(results: dict[str, Any], output_dir: str) -> None:
    """Print a run's scores, from the first process alone.

    Args:
        results: What `Run.evaluate` gave.
        output_dir: The run's folder.
    """
    from accelerate import PartialState

    if PartialState().is_main_process:
        for split, report in results["scores"].items():
            print_scores(split, report)
        print(f"The checkpoint, its results and its card are in {output_dir}", file=sys.stderr)


def print_scores(split: str, report: dict[str, Any]) -> None:
    for name, s in report.get("subsets", {}).items():
        if "pqm" in s:
            scores = f"PQM {s['pqm']:.4f}  tau {s['tau']:.4f}  alpha {s['alpha']:.4f}  counts {s['draft_pqm']:.4f}"
        else:
            scores = f"BLEU {s['bleu']:.2f}  chrF++ {s['chrf']:.2f}  missing {s['missing']:.2f}%"
        print(f"{split}, {name}: {scores}  ({s['entries']:,} entries)")
    for name, s in report.get("corpora", {}).items():
        forms = {"caught": "caught {:.1f}%", "flagged": "flagged {:.1f}%", "auc": "AUC {:.3f}"}
        scores = "  ".join(form.format(s[metric]) for metric, form in forms.items() if metric in s)
        print(f"{split}, {name}: {scores}  ({s['unfaithful']:,} unfaithful and {s['faithful']:,} faithful texts)")
    for name, s in report.get("treebanks", {}).items():
        print(
            f"{name} {split}: BLEU {s['bleu']:.2f}  NIST {s['nist']:.2f}  DIST {s['dist']:.2f}  "
            f"({s['sentences']:,} of {s['of']:,} sentences)"
        )
