"""Run one of the first paper's studies, skipping what is done, and write its table and its plot.

python recipes/study.py synthetic|gold|epochs [GRID.yaml]
"""

import argparse
import shlex
import sys
from pathlib import Path

from nlg_recipes.cli.reporting import plain_errors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("study", choices=["synthetic", "gold", "epochs"])
    parser.add_argument("grid", nargs="?", default=Path(__file__).parent / "studies" / "deep.yaml")
    options = parser.parse_args()

    from nlg_recipes.studies.grid import Grid
    from nlg_recipes.studies.studies import STUDIES

    grid = Grid.load(options.grid)
    report = STUDIES[options.study](grid, shlex.join(["python", "recipes/study.py", *sys.argv[1:]]))
    report.save(Path(grid.output_dir), options.study)
    print(report.table, end="")


if __name__ == "__main__":
    with plain_errors():
        main()
