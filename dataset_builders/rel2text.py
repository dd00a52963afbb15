"""Build the Rel2Text dataset, as `nlg build rel2text` does.

python dataset_builders/rel2text.py --out data/rel2text
"""

from pathlib import Path

from nlg_recipes.cli import build as cli
from nlg_recipes.cli.reporting import run_script
from nlg_recipes.corpora import rel2text
from nlg_recipes.corpora.entry_rows import write_entries
from nlg_recipes.corpora.folder import new_dataset


def main(out: cli.Out, source: Path | None = None) -> None:
    """Single triples of over a thousand relations, with a sentence each."""
    with new_dataset(out, "rel2text") as dataset:
        # Find the three JSON files, or download them.
        files = rel2text.find_rel2text(source)

        # Read each item as a set of one triple, whose plan is one sentence.
        rows = {split: rel2text.read_rel2text(path) for split, path in files.items()}

        # Write the rows, and the card that tells `load_dataset` the configs.
        write_entries(dataset, rows, origin="official")
        description = dataset.describe(rel2text.describe(files))
    cli.report(description)


if __name__ == "__main__":
    run_script(main)
