"""Train a text model, which writes text for triples: from their plan, or with another `task` straight from them.

accelerate launch recipes/realizer.py [CONFIG.yaml] [--key value ...]
"""

from nlg_recipes.cli.reporting import plain_errors
from nlg_recipes.cli.train import parse_config, print_results
from nlg_recipes.training import steps


def main() -> None:
    config, command = parse_config(sample="realizer")
    task = steps.task_for(config)

    # The config `entries` has a row for each set of triples, with its reference texts and their plans.
    train_rows, dev_rows = steps.load_rows(config)

    arguments = steps.arguments_for(config, metric=task.metric if dev_rows else None)
    with steps.open_run(config, arguments, command) as run:
        if not run.is_trained:
            # A T5 gets a new LoRA adapter, and a text model of ours is trained further.
            initial = run.load_model(task)

            # Take each entry's best texts, and hide the names that the tokenizer cannot spell behind stand-ins.
            examples = run.prepare(task, initial, train_rows, dev_rows)

            # A Seq2SeqTrainer that ends with the weights of the best dev BLEU, on the plans of `planner`.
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

        # BLEU, chrF++ and the share of missing values go into the saved checkpoint's results and card.
        results = run.evaluate(task, config.report_splits)
        if config.push_to_hub:
            run.push()
    print_results(results, config.output_dir)


if __name__ == "__main__":
    with plain_errors():
        main()
