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

    train_rows, dev_rows = steps.load_rows(config)

    arguments = steps.arguments_for(config, metric=task.metric if dev_rows else None)
    with steps.open_run(config, arguments, command) as run:
        if not run.is_trained:
            initial = run.load_model(task)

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
            run.push()
    return results
