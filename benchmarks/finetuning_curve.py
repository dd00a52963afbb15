"""A checkpoint's score on a new domain, after going on from it with 50, 200 and 1,000 of the domain's examples.

python benchmarks/finetuning_curve.py shallow data/news shallow [--fast] [--key value ...]
python benchmarks/finetuning_curve.py realizer data/rel2text entries --planner counts --out runs/curve

The last rows of the split are scored, those before them choose the best checkpoint, and the first ones are learnt.
Other options are training keys.
"""

import argparse
import json
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from huggingface_hub import DatasetCardData

from nlg_recipes import NlgError, Planner, Realizer
from nlg_recipes.checkpoint.locating import locate
from nlg_recipes.checkpoint.settings import TreeSettings, load_settings, task_of
from nlg_recipes.cli.reporting import plain_errors
from nlg_recipes.corpora.splits import ENTRIES, open_split
from nlg_recipes.evaluation.request import Evaluation
from nlg_recipes.evaluation.trees import score_treebanks
from nlg_recipes.evaluation.triples import score_planner
from nlg_recipes.machine import best_device, describe_hardware, tune_process
from nlg_recipes.training.tree_examples import fit_linearizers
from nlg_recipes.training.triple_examples import plan_examples


def draft_curve(model: Path, splits: dict[str, Any], sizes: list[int]) -> list[list[str]]:
    """The scores of `--fast`: the checkpoint's, then for each size with the counts added, and with them alone."""
    settings: Any = load_settings(model)

    def score(draft: Any) -> str:
        if isinstance(settings, TreeSettings):
            return f"{score_treebanks(Realizer(draft), {'new': splits['test']})[0]['new']['bleu']:.2f}"
        return f"{score_planner(Planner(draft), splits['test'])[0]['all']['pqm']:.4f}"

    def fit(rows: Any) -> list[Any]:
        if isinstance(settings, TreeSettings):
            starts = settings.linearizer, None
            return [fit_linearizers({"new": rows}, settings.linearizer.input_format, start)[0] for start in starts]
        counts, _ = plan_examples(rows)
        return [settings.counts + counts, counts]

    if not (start := settings.linearizer if isinstance(settings, TreeSettings) else settings.counts):
        raise NlgError("--fast is for trees and planners; a text model has nothing that is learnt by counting")
    table = [["examples", "added to the checkpoint's draft", "a fresh draft"], ["0", score(start), ""]]
    return table + [[f"{size:,}", *map(score, fit(splits["train"].select(range(size))))] for size in sizes]


def model_curve(
    model: Path, name: str, splits: dict[str, Any], sizes: list[int], keys: list[str], out: Path
) -> list[list[str]]:
    """The checkpoint's score, then that of a run of `nlg train` for each size."""
    from nlg_recipes.training.config import load_config
    from nlg_recipes.training.run import train
    from nlg_recipes.training.tasks import TASKS

    task = TASKS[task_of(model)]

    def score(report: dict[str, Any]) -> str:
        scores = report["subsets"]["all"] if "subsets" in report else next(iter(report["treebanks"].values()))
        return f"{scores[task.metric]:.4g}"

    data, path = out / "data", out / "run.yaml"
    for split, rows in splits.items():
        rows.to_parquet(data / f"{split}.parquet")
    files = [{"split": split, "path": f"{split}.parquet"} for split in splits]
    # `datasets` would take other rows under the same card from its cache.
    digest = sha256(b"".join((data / file["path"]).read_bytes() for file in files)).hexdigest()
    card = DatasetCardData(configs=[{"config_name": name, "data_files": files, "description": digest}])
    (data / "README.md").write_text(f"---\n{card.to_yaml()}\n---\n")
    path.write_text(f"configs: [{name}]\nreport_splits: [test]\n")

    places = [f"--dataset={data}", f"--model={model}"]
    config = load_config(path, [*places, f"--output_dir={out}", *keys])
    tune_process(config.threads)
    if not (start := out / f"start-{digest[:12]}.json").is_file():
        limit, planner = config.max_report_samples, config.planner
        job = Evaluation(model, str(data), [name], "test", limit, best_device(), planner=planner)
        start.write_text(json.dumps(task.evaluate(job)))
    table = [["examples", task.metric.upper(), "step kept"], ["0", score(json.loads(start.read_text())), ""]]
    for size in sizes:
        run = [f"--output_dir={out / str(size)}", f"--max_train_samples={size}"]
        results = train(load_config(path, [*places, *run, *keys]))
        kept = "{best_step} of {steps}".format(**results["training"])
        table.append([f"{size:,}", score(results["scores"]["test"]), kept])
    return table


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("model", help="a shipped checkpoint or a finished run")
    parser.add_argument("dataset", help="a built dataset that the checkpoint has not seen")
    parser.add_argument("config")
    parser.add_argument("--split", default="train")
    parser.add_argument("--categories", nargs="+", help="of entries of triples")
    parser.add_argument("--sizes", type=int, nargs="*", default=[50, 200, 1000])
    parser.add_argument("--dev", type=int, default=50, help="rows that choose the best checkpoint")
    parser.add_argument("--test", type=int, default=500, help="rows that are scored")
    parser.add_argument("--fast", action="store_true", help="fit and score the draft alone")
    parser.add_argument("--out", type=Path, help="a folder for this curve alone, in which its runs stay and resume")
    options, keys = parser.parse_known_args()

    tune_process()
    rows = open_split(options.dataset, options.config, options.split)
    if options.categories:
        rows = rows.filter(lambda row: row["category"] in options.categories, keep_in_memory=True)
    if options.config == ENTRIES:  # they come sorted by size; sentences stay in order, which keeps documents apart
        rows = rows.shuffle(seed=0, keep_in_memory=True)
    if (pool := len(rows) - options.dev - options.test) < max(options.sizes, default=0):
        raise NlgError(f"{max(0, pool):,} rows are left to learn from; give smaller --sizes, --dev or --test")
    bounds = {"train": (0, pool), "validation": (pool, pool + options.dev), "test": (pool + options.dev, len(rows))}
    splits = {split: rows.select(range(*bound), keep_in_memory=True) for split, bound in bounds.items()}

    model = locate(options.model)
    if options.fast:
        header, *table = draft_curve(model, splits, options.sizes)
    else:
        with TemporaryDirectory() as scratch:
            out = options.out or Path(scratch)
            header, *table = model_curve(model, options.config, splits, options.sizes, keys, out)
    for row in (header, ["---"] * len(header), *table):
        print(f"| {' | '.join(row)} |")
    print(describe_hardware(best_device()), file=sys.stderr)


if __name__ == "__main__":
    with plain_errors():
        main()
