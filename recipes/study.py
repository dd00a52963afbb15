"""Run one of the papers' studies, skipping what is done, and write its table and any plot.

python recipes/study.py synthetic|gold|epochs [GRID.yaml]           the pre-training paper
python recipes/study.py systems|lambda|cohesion|plans [GRID.yaml]   the micro-planning paper

The pre-training paper's and `systems` can also be spread over processes, with `accelerate launch` in place of `python`.
"""

import argparse
import os
import shlex
import sys
from pathlib import Path

from nlg_recipes.cli.reporting import plain_errors

GRIDS = Path(__file__).parent / "studies"
_OF_PRETRAINING = ("synthetic", "gold", "epochs")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("study", choices=[*_OF_PRETRAINING, "systems", "lambda", "cohesion", "plans"])
    parser.add_argument("grid", nargs="?")
    options, is_spread = parser.parse_args(), int(os.environ.get("WORLD_SIZE", 1)) > 1
    launcher = ["accelerate", "launch"] if is_spread else ["python"]
    command = shlex.join([*launcher, "recipes/study.py", *sys.argv[1:]])
    if is_spread and options.study not in (*_OF_PRETRAINING, "systems"):
        parser.error(f"{options.study} runs in one process; start it with python")

    from nlg_recipes.studies import planning, pretraining
    from nlg_recipes.studies.grid import Grid

    if options.study in _OF_PRETRAINING:
        grid = Grid.load(options.grid or GRIDS / "deep.yaml")
        report, folder = pretraining.STUDIES[options.study](grid, command), grid.output_dir
    else:
        other = planning.PlanningGrid.load(options.grid or GRIDS / "planning.yaml")
        report, folder = planning.STUDIES[options.study](other, command), other.output_dir
    if os.environ.get("RANK", "0") == "0":
        report.save(Path(folder), options.study)
        print(report.table, end="")


if __name__ == "__main__":
    with plain_errors():
        main()
