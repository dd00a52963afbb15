"""A whole training run in one call, for `nlg train` and the studies. The scripts in recipes/ take the same steps."""

from nlg_recipes.checkpoint.results import Results
from nlg_recipes.training import steps
from nlg_recipes.training.config import Config


def train(config: Config, command: str = "") -> Results:
    """Train, or go on from where the same config stopped.

    Args:
        config: The run's settings.
        command: The command line, which the results record.
    """
    task = steps.task_for(config)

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
            initial = task.load_model(
                config.model,
                revision=config.model_revision,
                lora_rank=config.lora_rank,
                lora_alpha=config.lora_alpha,
                dropout=config.dropout,
                precision=arguments.precision,
                device=arguments.device.type,
            )

            examples = run.prepare(task, initial, train_rows, dev_rows)

            trainer = steps.RecipeTrainer(
                model=initial.model,
                args=arguments,
                train_dataset=examples.dataset,
                data_collator=task.collator(initial),
                batch_tokens=config.batch_tokens,
                loss=task.loss(initial.model, examples.dataset),
                score=examples.score,
                score_start=examples.score_start,
            )
            trainer.train(resume_from_checkpoint=run.last_checkpoint())
            run.save(trainer, initial, examples)

        results = run.evaluate(task, config.report_splits)
        if config.push_to_hub:
            run.push(config.repo_id, private=config.hub_private_repo, revision=config.hub_revision)
    return results
