"""Build a dataset of your own triples and texts, as `nlg build triples` does.

python dataset_builders/triples.py --source examples/trails.csv --subject trail --references text --out data/trails
"""

from nlg_recipes.cli import build as cli
from nlg_recipes.cli import inputs
from nlg_recipes.cli.reporting import run_script
from nlg_recipes.corpora import user_triples
from nlg_recipes.corpora.entry_rows import write_entries
from nlg_recipes.corpora.folder import new_dataset


def main(
    out: cli.Out,
    source: cli.UserTriples,
    validation: cli.Share = 0.1,
    test: cli.Share = 0.1,
    seed: cli.SplitSeed = 0,
    skip_invalid: cli.SkipInvalid = False,
    subject: inputs.Subject = None,
    references: inputs.References = None,
    columns: inputs.Columns = None,
    exclude: inputs.Exclude = None,
    sheet: inputs.Sheet = None,
    decimal: inputs.Decimal = None,
) -> None:
    """Your own sets of triples with their texts: from a table, a graph, JSON or XML."""
    names = {"subject": subject, "references": references, "columns": columns, "exclude": exclude}
    reading = {**names, "sheet": sheet, "decimal": decimal}
    with new_dataset(out, "triples") as dataset:
        # Read the sets that have a text. A set that stands twice becomes one, so that it cannot be in two splits.
        found = user_triples.read_with_texts(source, skip_invalid, dataset.left_out, **reading)
        entries = user_triples.merge_repeats(found, dataset.left_out)

        # Draw train, validation and test.
        splits = user_triples.split_entries(entries, validation, test, seed)

        # Convert: derive each text's plan from where the text states each triple.
        rows = {split: [user_triples.make_row(entry) for entry in splits[split]] for split in splits}

        # Write a row for each set, and a row for each text.
        write_entries(dataset, rows, origin="derived plans")

        # Describe the dataset on its card, which also tells `load_dataset` the configs.
        card = user_triples.describe(source, validation=validation, test=test, seed=seed, **reading)
        description = dataset.describe(card)
    cli.report(description)


if __name__ == "__main__":
    run_script(main)
