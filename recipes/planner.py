"""Train a planner, which orders triples and groups them into sentences.

accelerate launch recipes/planner.py [CONFIG.yaml] [--key value ...]
"""

from nlg_recipes.cli.reporting import plain_errors
from nlg_recipes.cli.train import parse_config, print_results
from nlg_recipes.training import steps


def main() -> None:
    config, command = parse_config(sample="planner")
    task = steps.task_for(config)

    # The config `entries` has a row for each set of triples, with the plans of its reference texts.
    train_rows, dev_rows = steps.load_rows(config)

    arguments = steps.arguments_for(config, metric=task.metric if dev_rows else None)
    with steps.open_run(config, arguments, command) as run:
        if not run.is_trained:
            # A T5 gets a new LoRA adapter, and a planner of ours is trained further.
            initial = run.load_model(task)

            # Count the plans. The model learns to correct what those counts draft for entries that they lack.
            examples = run.prepare(task, initial, train_rows, dev_rows)

            # A Seq2SeqTrainer that ends with the weights of the best dev PQM.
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

        # The PQM of the saved planner, and that of its counts alone, go into its results and its card.
        results = run.evaluate(task, config.report_splits)
        if config.push_to_hub:
            run.push()
    print_results(results, config.output_dir)


if __name__ == "__main__":
    with plain_errors():
        main()
