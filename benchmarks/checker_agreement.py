"""How well a checker's score agrees with people's ratings or labels.

python benchmarks/checker_agreement.py ratings.jsonl semantics [--model checker] [--out scores.jsonl]

Each line of the file has `triples`, a `text` and the named ratings. A line whose text is null is left out, and an
empty text is scored. A rating in numbers gets Spearman's correlation over all lines; one of true or false gets the AUC
and the shares of texts caught and flagged.
"""

import json
from dataclasses import asdict
from pathlib import Path

import pandas as pd
from tqdm import tqdm

from nlg_recipes import Checker
from nlg_recipes.cli.options import Engine
from nlg_recipes.cli.reporting import run_script
from nlg_recipes.files import read_lines, write_text
from nlg_recipes.machine import describe_hardware, tune_process
from nlg_recipes.metrics.detection import auc, error_rates


def main(
    file: Path,
    ratings: list[str],
    model: str = "checker",
    engine: Engine = "auto",
    threads: int | None = None,
    out: Path | None = None,
) -> None:
    tune_process(threads)
    rows = [row for row in map(json.loads, filter(None, read_lines(file))) if row["text"] is not None]
    checker = Checker.from_pretrained(model, engine=engine)
    # Systems often write the same text for a set, and the checker reads neighbours that are equal only once.
    rows.sort(key=lambda row: (str(row["triples"]), row["text"]))
    stream = checker.stream((row["triples"] for row in rows), (row["text"] for row in rows))
    checks = list(tqdm(stream, total=len(rows), disable=None))
    if out:
        write_text(
            out, "".join(json.dumps(row | asdict(check)) + "\n" for row, check in zip(rows, checks, strict=True))
        )
    scores, report = [check.score for check in checks], {}
    for name in ratings:
        given = [row[name] for row in rows]
        if isinstance(given[0], bool):
            report[name] = {"auc": auc(scores, given), **error_rates([check.faithful for check in checks], given)}
        else:
            report[name] = {"spearman": pd.DataFrame({"a": scores, "b": given}).corr("spearman").loc["a", "b"]}
    print(json.dumps({"texts": len(rows), "engine": checker.engine, "hardware": describe_hardware("cpu"), **report}))


if __name__ == "__main__":
    run_script(main)
