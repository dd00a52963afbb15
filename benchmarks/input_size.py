"""Time and memory at the usual size of input and at ten times that, each in a process of its run.

python benchmarks/input_size.py en_ewt-ud-dev.conllu
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from nlg_recipes.files import read_lines
from nlg_recipes.markdown import table

_PREDICATES = ["population", "elevation", "areaCode", "postalCode", "foundingYear", "areaTotal", "numberOfSchools"]
_PREDICATES += ["numberOfBridges", "households", "annualRainfall"]
_SYLLABLES = ["Dun", "Wren", "Kes", "Eel", "Mar", "Tal", "Fen", "Har", "Sal", "Quil"]


class Measure(NamedTuple):
    first_line: float  # seconds
    seconds: float
    megabytes: float


def measure(arguments: list[str], text: str) -> Measure:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "input")).write_text(text, encoding="utf-8")
        started = time.perf_counter()
        process = subprocess.Popen([sys.executable, "-m", "nlg_recipes", *arguments, path], stdout=subprocess.PIPE)
        assert process.stdout
        process.stdout.readline()
        first_line = time.perf_counter() - started
        for _ in process.stdout:
            pass
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"nlg {' '.join(arguments)} failed")
    return Measure(
        first_line, time.perf_counter() - started, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    )


def towns(count: int) -> str:
    """One set of so many invented triples, ten for each subject."""
    names = [f"{first}{second.lower()}by" for first in _SYLLABLES for second in _SYLLABLES]
    return "".join(f"{names[n // 10]} | {_PREDICATES[n % 10]} | {1200 + 7 * n}\n" for n in range(count))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("trees", help="a CoNLL-U file, which is repeated as needed")
    trees = [f"{tree}\n\n" for tree in "\n".join(read_lines(parser.parse_args().trees)).strip().split("\n\n")]
    cases = [
        (["realize", "--fast"], 2000, "trees", lambda count: "".join(islice(cycle(trees), count))),
        (["verbalize", "--model", "realizer", "--planner", "planner", "--no-check"], 50, "triples in one set", towns),
    ]
    rows = []
    for arguments, size, unit, make in cases:
        measure(arguments, make(1))  # a first start may convert the checkpoint
        usual, large = (measure(arguments, make(count)) for count in (size, 10 * size))
        for count, run in ((size, usual), (10 * size, large)):
            time_ratio, memory_ratio = run.seconds / usual.seconds, run.megabytes / usual.megabytes
            figures = [f"{run.seconds:.1f} ({time_ratio:.1f}×)", f"{run.megabytes:,.0f} ({memory_ratio:.2f}×)"]
            times = [f"{count / run.seconds:,.0f}", f"{run.first_line:.1f}"]
            rows.append([f"nlg {' '.join(arguments)}", f"{count:,} {unit}", *times, *figures])
    print(table(["command", "input", "a second", "first line, s", "all, s", "peak memory, MB"], rows))


if __name__ == "__main__":
    main()
