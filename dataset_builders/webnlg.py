"""Build the WebNLG dataset, as `nlg build webnlg` does.

python dataset_builders/webnlg.py --out data/webnlg
"""

from nlg_recipes.cli import build as cli
from nlg_recipes.cli.reporting import run_script
from nlg_recipes.corpora import webnlg
from nlg_recipes.corpora.entry_rows import write_entries
from nlg_recipes.corpora.folder import new_dataset


def main(out: cli.Out, source: cli.TripleSource = None) -> None:
    """WebNLG 2020 English, with a plan for each text: DeepNLG's where it has one, else a derived one."""
    with new_dataset(out, "webnlg") as dataset:
        # Find the XML files of WebNLG and of DeepNLG, or download them.
        release, annotated = webnlg.find_releases(source)

        # Read the entries, which of the test entries are new to training, and the annotated plans.
        entries = release.read()
        test_types = release.test_types(entries["test"])
        annotations = webnlg.Annotations(annotated)

        # Convert: give each text its annotated plan, or derive one from where the text states each triple.
        rows = webnlg.make_rows(entries, test_types, annotations, dataset.left_out)

        # Write a row for each entry, and a row for each text.
        write_entries(dataset, rows, origin="official, with plans")

        # Describe the dataset on its card, which also tells `load_dataset` the configs.
        description = dataset.describe(webnlg.describe(release, annotated, rows))
    cli.report(description)


if __name__ == "__main__":
    run_script(main)
