"""What the editor and the check cost: `nlg verbalize` beside the unchecked model of bare triples, start-up included.

python benchmarks/check_cost.py data/webnlg --sets 200
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from nlg_recipes.corpora.splits import ENTRIES, evenly, open_split
from nlg_recipes.markdown import table

_WAYS: tuple[list[str], ...] = (["--model", "realizer", "--no-check"], [], ["--fast"])


def measure(file: Path, options: list[str]) -> tuple[float, float]:
    """The seconds that a run takes, and its peak memory in GB."""
    started = time.perf_counter()
    command = [sys.executable, "-m", "nlg_recipes", "verbalize", str(file), *options]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"nlg verbalize {' '.join(options)} failed")
    return time.perf_counter() - started, usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e9 / 1024)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dataset", help="a built dataset of triples, whose validation split is read")
    parser.add_argument("--sets", type=int, default=200)
    options = parser.parse_args()
    sets = evenly(open_split(options.dataset, ENTRIES, "validation"), options.sets)["triples"]
    lines = [json.dumps({"triples": triples}) for triples in sets]
    with tempfile.TemporaryDirectory() as folder:
        first, whole = Path(folder, "first.jsonl"), Path(folder, "whole.jsonl")
        first.write_text(lines[0])
        whole.write_text("\n".join(lines))
        measures = []
        for way in _WAYS:
            measure(first, way)  # the first start converts the weights
            measures.append(measure(whole, way))
    rows = [
        [" ".join(way) or "default", f"{len(lines) / seconds:.2f}", f"{measures[0][0] / seconds:.2f}", f"{memory:.2f}"]
        for way, (seconds, memory) in zip(_WAYS, measures, strict=True)
    ]
    print(table(["options", "sets/s", "speed, of the first row's", "peak memory, GB"], rows))


if __name__ == "__main__":
    main()
