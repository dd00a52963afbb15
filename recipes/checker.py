"""Train a checker, which holds a text to its triples.

accelerate launch recipes/checker.py [CONFIG.yaml] [--key value ...]
"""

from nlg_recipes.cli.reporting import plain_errors
from nlg_recipes.cli.train import parse_config, print_results
from nlg_recipes.training import steps


def main() -> None:
    config, command = parse_config(sample="checker")
    task = steps.task_for(config)

    # The config `checks` has a row for each text, with a verdict for each triple and a label for each word.
    train_rows, dev_rows = steps.load_rows(config)

    arguments = steps.arguments_for(config, metric=task.metric if dev_rows else None)
    with steps.open_run(config, arguments, command) as run:
        if not run.is_trained:
            # A DeBERTa-v3 for entailment gets a LoRA adapter and a second head. A checker of ours is trained further.
            initial = run.load_model(task)

            # Draft a clause for each triple, and pack each text with its clauses into one sequence.
            examples = run.prepare(task, initial, train_rows, dev_rows)

            # The loss covers the clauses' verdicts and the words' support. Where dev is scored, the best AUC is kept.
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

            # Saving sets the two thresholds on dev, where a missed fault counts for more than a false alarm.
            run.save(trainer, initial, examples)

        # What the saved checker catches and flags goes into its results and its card.
        results = run.evaluate(task, config.report_splits)
        if config.push_to_hub:
            run.push()
    print_results(results, config.output_dir)


if __name__ == "__main__":
    with plain_errors():
        main()
