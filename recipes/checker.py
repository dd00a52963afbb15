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
    splits = {name: steps.load_dataset(config.dataset, name, split="train") for name in config.configs}
    train_rows = steps.select_rows(
        splits, skip=config.skip_train_samples, limit=config.max_train_samples, shuffle=config.shuffle_train_samples
    )
    dev_rows = steps.load_dev_rows(*config.eval_data, required=config.report_splits)

    metric = task.metric if dev_rows else None
    arguments = steps.training_arguments(
        config.output_dir, config.trainer, metric=metric, precision=config.precision, lora=config.lora_rank > 0
    )
    with steps.open_run(config, arguments, command) as run:
        if not run.is_trained:
            # A DeBERTa-v3 for entailment gets a LoRA adapter and a second head. A checker of ours is trained further.
            initial = task.load_model(
                config.model,
                revision=config.model_revision,
                lora_rank=config.lora_rank,
                lora_alpha=config.lora_alpha,
                dropout=config.dropout,
                precision=arguments.precision,
                device=arguments.device.type,
            )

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
            run.push(config.repo_id, private=config.hub_private_repo, revision=config.hub_revision)
    print_results(results, config.output_dir)


if __name__ == "__main__":
    with plain_errors():
        main()
