"""Build the DeepNLG dataset, as `nlg build deepnlg` does.

python dataset_builders/deepnlg.py --out data/deepnlg
"""

from nlg_recipes.cli import build as cli
from nlg_recipes.cli.reporting import run_script
from nlg_recipes.corpora import deepnlg
from nlg_recipes.corpora.entry_rows import write_entries
from nlg_recipes.corpora.folder import new_dataset
from nlg_recipes.corpora.releases import DEEPNLG, find_release


def main(out: cli.Out, source: cli.TripleSource = None) -> None:
    """Sets of triples with their texts' annotated plans, from the enriched WebNLG 2017."""
    with new_dataset(out, "deepnlg") as dataset:
        # Find the XML files, or download them.
        release = find_release(DEEPNLG, source)

        # Read the entries of train, validation and test.
        entries = release.read()

        # Convert each annotated plan to places in its entry's triples, and leave out the faulty ones.
        rows = deepnlg.make_rows(entries, dataset.left_out)

        # Write a row for each entry, and a row for each text.
        write_entries(dataset, rows, origin="annotated plans")

        # Describe the dataset on its card, which also tells `load_dataset` the configs.
        description = dataset.describe(deepnlg.describe(release))
    cli.report(description)


if __name__ == "__main__":
    run_script(main)
