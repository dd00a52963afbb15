"""Pre-train a surface realizer on automatically parsed text. Its folder is the `model` of a fine-tuning.

accelerate launch recipes/pretrain.py [CONFIG.yaml] [--key value ...]
"""

from nlg_recipes.cli.reporting import plain_errors
from nlg_recipes.cli.train import parse_config, print_results
from nlg_recipes.training import steps


def main() -> None:
    config, command = parse_config(sample="pretrain")
    task = steps.task_for(config)

    # Parsed sentences stay on disk. A later stage skips the rows that an earlier one has seen.
    train_rows, dev_rows = steps.load_rows(config)

    arguments = steps.arguments_for(config, metric=task.metric if dev_rows else None)
    with steps.open_run(config, arguments, command) as run:
        if not run.is_trained:
            # A base model gets a new LoRA adapter, and an adapter of ours is trained further.
            initial = run.load_model(task)

            # Fit the draft and the form lexicon on a sample of the trees, and encode them all to an Arrow file.
            examples = run.prepare(task, initial, train_rows, dev_rows)

            # A Seq2SeqTrainer. A parsed corpus has no dev split, so without `eval_dataset` the last weights stay.
            trainer = steps.RecipeTrainer(
                model=initial.model,
                args=arguments,
                train_dataset=examples.dataset,
                data_collator=task.collator(initial),
                batch_tokens=config.batch_tokens,
                loss=task.loss(initial.model, examples.dataset),
                score=examples.score,
                score_start=examples.score_start,
                callbacks=[],
            )
            trainer.train(resume_from_checkpoint=run.last_checkpoint())
            run.save(trainer, initial, examples)

        # Any splits of `eval_dataset` that the config names are scored for the card.
        results = run.evaluate(task, config.report_splits)
        if config.push_to_hub:
            run.push()
    print_results(results, config.output_dir)


if __name__ == "__main__":
    with plain_errors():
        main()
