"""Start-up and `--fast` beside another version of this package, in alternation on the same cores.

git worktree add ../release 2ac4270
python benchmarks/against_version.py ../release/src en_ewt-ud-dev.conllu

Times are CPU seconds of all of a command's processes, which other work on the machine disturbs less than the clock.
"""

import argparse
import compileall
import os
import subprocess
import sys
import tempfile
from itertools import cycle, islice, takewhile
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

from nlg_recipes.files import read_lines
from nlg_recipes.markdown import table

ROOT = Path(__file__).parents[1]
_CASES = ["tree", "triples", "fast"]
# Runs the command, then the same input again through the pipeline that it loaded, and writes how long that took.
_DRIVER = """
import atexit, runpy, sys, time, nlg_recipes
from_pretrained, loaded = nlg_recipes.{pipeline}.from_pretrained, []
nlg_recipes.{pipeline}.from_pretrained = lambda *a, **k: loaded.append(from_pretrained(*a, **k)) or loaded[0]

@atexit.register
def call():
    items, started = list(nlg_recipes.{reader}(sys.argv[-1])), time.process_time()
    loaded[0](items)
    print(time.process_time() - started)

runpy.run_module("nlg_recipes", run_name="__main__")
"""


class Run(NamedTuple):
    first_line: float
    whole: float
    megabytes: float
    lines: list[bytes]


def run(arguments: list[str], python_path: str) -> Run:
    environment = {**os.environ, "PYTHONPATH": python_path, "PYTHONUNBUFFERED": "1"}
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, env=environment)
    assert process.stdout
    lines = [process.stdout.readline()]
    first_line = sum(psutil.Process(process.pid).cpu_times()[:2])
    lines += process.stdout
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(arguments[2:])} failed")
    return Run(first_line, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 2**10, lines)


def row(case: str, measure: str, theirs: list[float], ours: list[float]) -> list[str]:
    ratios = sorted(other / this for other, this in zip(theirs, ours, strict=True))
    digits = 0 if "MB" in measure else 2
    figures = [f"{median(values):,.{digits}f}" for values in (theirs, ours)]
    return [case, measure, *figures, f"{median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"]


def prepare(case: str, trees: str, count: int, sources: list[Path]) -> tuple[str, list[list[str]]]:
    """A case's input, and its command for each version."""
    if case == "fast":
        blocks = (f"{tree}\n\n" for tree in "\n".join(read_lines(trees)).strip().split("\n\n"))
        return "".join(islice(cycle(blocks), count)), [["-m", "nlg_recipes", "realize", "--fast"] for _ in sources]
    if case == "tree":
        command = ["-c", _DRIVER.format(pipeline="Realizer", reader="read_trees"), "realize"]
        return "\n".join(takewhile(bool, read_lines(ROOT / "examples/shallow.conllu"))), [command for _ in sources]
    command = ["-c", _DRIVER.format(pipeline="Verbalizer", reader="read_entries"), "verbalize", "--model", "realizer"]
    command += ["--planner", "planner"]
    # Version 0.1 has no check to turn off.
    commands = [command + ["--no-check"] * (source / "nlg_recipes/cli/check.py").exists() for source in sources]
    return "\n".join(islice(read_lines(ROOT / "examples/triples.txt"), 3)), commands


def measures(case: str, done: Run) -> dict[str, float]:
    second = {"all, s": done.whole} if case == "fast" else {"warm call, s": float(done.lines[-1])}
    return {"first line, s": done.first_line, **second, "peak memory, MB": done.megabytes}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("other", type=Path, help="the other version's `src` folder")
    parser.add_argument("trees", help="a CoNLL-U file for `--fast`, which is repeated as needed")
    parser.add_argument("--cases", nargs="+", choices=_CASES, default=_CASES)
    parser.add_argument("--count", type=int, default=20_000, help="of trees for `--fast`")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--cores", type=int, default=1, help="with more, the spinning of idle threads counts too")
    parser.add_argument("--spacy", action="store_true", help="let both find spaCy, which a plain install lacks")
    options = parser.parse_args()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-options.cores :])
    sources, rows = [options.other, ROOT / "src"], []
    for source in sources:
        compileall.compile_dir(source, quiet=2)  # as pip does
    with tempfile.TemporaryDirectory() as folder:
        if not options.spacy:
            Path(folder, "spacy.py").write_text("raise ImportError")
        for case in options.cases:
            text, commands = prepare(case, options.trees, options.count, sources)
            (path := Path(folder, "input")).write_text(text, encoding="utf-8")
            theirs: list[dict[str, float]] = []
            ours: list[dict[str, float]] = []
            # A model's first round may convert its weights, and is not counted.
            for number in range(-(case != "fast"), options.rounds):
                for command, source, found in zip(commands, sources, (theirs, ours), strict=True):
                    done = run([*command, str(path)], f"{source}{os.pathsep}{folder}")
                    found += [measures(case, done)] * (number >= 0)
            rows += [row(case, name, [m[name] for m in theirs], [m[name] for m in ours]) for name in ours[0]]
    print(table(["case", "measure", "the other", "this", "ratio"], rows))


if __name__ == "__main__":
    main()
