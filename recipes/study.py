"""Run one of the papers' studies, skipping what is done, and write its table and any plot.

python recipes/study.py synthetic|gold|epochs [GRID.yaml]           the pre-training paper
python recipes/study.py systems|lambda|cohesion|plans [GRID.yaml]   the micro-planning paper
"""

import argparse
import shlex
import sys
from pathlib import Path

from nlg_recipes.cli.reporting import plain_errors

GRIDS = Path(__file__).parent / "studies"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("study", choices=["synthetic", "gold", "epochs", "systems", "lambda", "cohesion", "plans"])
    parser.add_argument("grid", nargs="?")
    options, command = parser.parse_args(), shlex.join(["python", "recipes/study.py", *sys.argv[1:]])

    from nlg_recipes.studies import planning, pretraining
    from nlg_recipes.studies.grid import Grid

    if options.study in pretraining.STUDIES:
        grid = Grid.load(options.grid or GRIDS / "deep.yaml")
        report, folder = pretraining.STUDIES[options.study](grid, command), grid.output_dir
    else:
        other = planning.PlanningGrid.load(options.grid or GRIDS / "planning.yaml")
        report, folder = planning.STUDIES[options.study](other, command), other.output_dir
    report.save(Path(folder), options.study)
    print(report.table, end="")


if __name__ == "__main__":
    with plain_errors():
        main()
