"""Training sentences a second on EWT, the paper's way and ours: python benchmarks/training_speed.py data/msr

Each way trains for one epoch, in a process of its own, on a sample with the treebank's spread of lengths.
"""

import argparse
import multiprocessing
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from nlg_recipes.cli.reporting import plain_errors
from nlg_recipes.trees.linearizer import InputFormat


def examples(dataset: str, count: int, input_format: InputFormat, tokenizer: Any, folder: str) -> Any:
    import datasets
    import numpy as np

    from nlg_recipes.checkpoint.subword_codec import SubwordCodec
    from nlg_recipes.corpora.splits import open_split
    from nlg_recipes.training.tree_examples import encode_rows, fit_linearizers

    rows = open_split(dataset, "shallow-ewt", "train")
    by_length = np.argsort([len(tokens) for tokens in rows["tokens"]], kind="stable")
    count = min(count, len(rows))
    rows = rows.select([by_length[(2 * place + 1) * len(rows) // (2 * count)] for place in range(count)])
    _, *folds = fit_linearizers({"ewt": rows}, input_format)
    path = Path(folder) / "examples.arrow"
    encode_rows(rows, folds, SubwordCodec(tokenizer), 1024, path)
    return datasets.Dataset.from_file(str(path))


def papers_trainer(dataset: str, model_name: str, count: int, folder: str) -> Any:
    """The stock trainer: `indexed`, fp32, batches of 4, all weights."""
    import torch
    import transformers

    from nlg_recipes.checkpoint.weights import load_base

    model, tokenizer = load_base(model_name, None, torch.float32)
    settings = {"per_device_train_batch_size": 4, "learning_rate": 1e-5, "num_train_epochs": 1, "use_cpu": True}
    return transformers.Seq2SeqTrainer(
        model,
        transformers.Seq2SeqTrainingArguments(folder, save_strategy="no", **settings),
        transformers.DataCollatorForSeq2Seq(tokenizer, model),
        examples(dataset, count, "indexed", tokenizer, folder),
    )


def our_trainer(dataset: str, model_name: str, count: int, folder: str) -> Any:
    """The recipes' trainer with its defaults."""
    from nlg_recipes.machine import tune_process
    from nlg_recipes.training import steps
    from nlg_recipes.training.config import make_config

    tune_process()
    place = {"output_dir": folder, "dataset": dataset, "configs": ["shallow-ewt"]}
    config = make_config({**place, "num_train_epochs": 1, "use_cpu": True, "save_strategy": "no"})
    task, arguments = steps.task_for(config), steps.arguments_for(config, metric=None)
    initial = task.load_model(model_name, precision=arguments.precision)
    rows = examples(dataset, count, "nested", initial.tokenizer, folder)
    return steps.RecipeTrainer(
        model=initial.model,
        args=arguments,
        train_dataset=rows,
        data_collator=task.collator(initial),
        batch_tokens=config.batch_tokens,
        loss=task.loss(initial.model, rows),
    )


def measure(make_trainer: Any, dataset: str, model_name: str, count: int) -> tuple[int, float, float | None, str]:
    """Sentences, seconds, peak memory in GB, and the machine."""
    from nlg_recipes.machine import describe_hardware, peak_memory

    with tempfile.TemporaryDirectory() as folder, redirect_stdout(sys.stderr):
        trainer = make_trainer(dataset, model_name, count, folder)
        started = time.perf_counter()
        trainer.train()
        seconds = time.perf_counter() - started
        precision = str(trainer.model.dtype).removeprefix("torch.")
        return len(trainer.train_dataset), seconds, peak_memory(), f"{describe_hardware('cpu')}, {precision}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", help="what `nlg build msr` wrote")
    parser.add_argument("--model", default="facebook/bart-base")
    parser.add_argument("--paper-sentences", type=int, default=80)
    parser.add_argument("--our-sentences", type=int, default=3000)
    options = parser.parse_args()
    ways = {"the paper's": (papers_trainer, options.paper_sentences), "ours": (our_trainer, options.our_sentences)}
    print("| way | sentences | sentences/s | ratio | peak memory | machine |\n| --- | --- | --- | --- | --- | --- |")
    baseline = None
    for name, (make_trainer, count) in ways.items():
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            sentences, seconds, peak, machine = pool.submit(
                measure, make_trainer, options.dataset, options.model, count
            ).result()
        speed = sentences / seconds
        baseline = baseline or speed
        print(f"| {name} | {sentences:,} | {speed:.2f} | {speed / baseline:.1f} | {peak} GB | {machine} |", flush=True)


if __name__ == "__main__":
    with plain_errors():
        main()
