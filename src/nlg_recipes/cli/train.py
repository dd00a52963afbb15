"""`nlg train`, which the scripts in recipes/ run as well."""

import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from nlg_recipes.cli.reporting import plain_errors

_SAMPLE = Path(__file__).parent.parent / "sample"
_USAGE = """\
usage: accelerate launch recipes/{name}.py [CONFIG.yaml] [--key value ...]

Without a config it runs on a small bundled sample. docs/training.md lists the keys.
"""
_REAL_RUNS = {
    "finetune": """\
  nlg build msr --out data/msr
  accelerate launch recipes/finetune.py recipes/shallow/finetune.yaml""",
    "pretrain": """\
  nlg build wikitext-ud --out data/wikitext-ud
  accelerate launch recipes/pretrain.py recipes/deep/pretrain.yaml""",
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
    _run(config, context.args, ["nlg", "train", config, *context.args])


def run_recipe(name: str) -> None:
    """What a script in recipes/ does with its arguments."""
    arguments = sys.argv[1:]
    if {"-h", "--help"} & set(arguments):
        print(_USAGE.format(name=name), end="")
        return
    command = ["accelerate", "launch", f"recipes/{name}.py", *arguments]
    with plain_errors():
        if arguments and not arguments[0].startswith("--"):
            _run(arguments[0], arguments[1:], command)
        else:
            _run(str(_SAMPLE / f"{name}.yaml"), arguments, command)
            print(f"\nThat was the bundled sample. For a real run:\n{_REAL_RUNS[name]}", file=sys.stderr)


def _run(path: str, overrides: Sequence[str], command: list[str]) -> None:
    from nlg_recipes.training.config import load_config

    config = load_config(path, overrides)
    from accelerate import PartialState

    from nlg_recipes.training import run

    results = run.train(config, shlex.join(command))
    if PartialState().is_main_process:
        for split, report in results["scores"].items():
            print_scores(split, report)
        print(f"The checkpoint, its results and its card are in {config.output_dir}", file=sys.stderr)


def print_scores(split: str, report: dict[str, Any]) -> None:
    for name, s in report.get("subsets", {}).items():
        if "pqm" in s:
            scores = f"PQM {s['pqm']:.4f}  tau {s['tau']:.4f}  alpha {s['alpha']:.4f}  counts {s['draft_pqm']:.4f}"
        else:
            scores = f"BLEU {s['bleu']:.2f}  chrF++ {s['chrf']:.2f}  missing {s['missing']:.2f}%"
        print(f"{split}, {name}: {scores}  ({s['entries']:,} entries)")
    for name, s in report.get("treebanks", {}).items():
        print(
            f"{name} {split}: BLEU {s['bleu']:.2f}  NIST {s['nist']:.2f}  DIST {s['dist']:.2f}  "
            f"({s['sentences']:,} of {s['of']:,} sentences)"
        )
