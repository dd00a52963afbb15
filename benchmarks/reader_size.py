"""Processor time and peak memory for a table and a graph, each at one size and at ten times that.

python benchmarks/reader_size.py --rows 10000 --triples 100000
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from nlg_recipes.markdown import table

_READ = "import sys, nlg_recipes; print(sum(1 for _ in nlg_recipes.read_entries(sys.argv[1])))"


def products(rows: int) -> Iterator[str]:
    yield "name,category,weight (kg),price (EUR),in stock\n"
    for n in range(rows):
        yield f"Fellside {n},tent,{n % 90 / 10 + 1:.1f},{n + 100},{str(n % 3 > 0).lower()}\n"


def buildings(triples: int) -> Iterator[str]:
    """Ten triples for each building, with labels, a blank node and an architect, in towns that many share."""
    yield "@prefix : <http://example.org/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n"
    for n in range(triples // 10):
        yield f':b{n} a :Hall ; rdfs:label "Hall {n}"@en, "Halle {n}"@de ; :height {n % 90}.5 ; :architect :p{n} ;\n'
        yield f'  :address [ :street "{n} Mill Lane" ; :town :town{n % 100} ] .\n'
        yield f':p{n} rdfs:label "Ola {n}" ; :birthYear {1800 + n % 200} .\n'


def measure(arguments: list[str], lines: Iterator[str]) -> tuple[float, float]:
    """Seconds of processor time, and megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder, "input")).open("w", encoding="utf-8") as file:
            file.writelines(lines)
        process = subprocess.Popen([sys.executable, *arguments, path], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"python {' '.join(arguments)} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rows", type=int, default=10_000, help="of the smaller table; 0 for none")
    parser.add_argument("--triples", type=int, default=100_000, help="of the smaller graph; 0 for none")
    sizes = parser.parse_args()
    verbalize = ["-m", "nlg_recipes", "verbalize", "--fast", "--subject", "name"]
    cases = [
        ("nlg verbalize --fast", verbalize, products, sizes.rows, "rows of CSV"),
        ("read_entries", ["-c", _READ], buildings, sizes.triples, "triples of Turtle"),
    ]
    rows = []
    for title, arguments, make, size, unit in cases:
        for count in (size, 10 * size) if size else ():
            seconds, megabytes = measure(arguments, make(count))
            rows.append([title, f"{count:,} {unit}", f"{seconds:.1f}", f"{megabytes:,.0f}"])
    print(table(["what", "input", "processor time, s", "peak memory, MB"], rows))


if __name__ == "__main__":
    main()
