"""Build the MSR dataset, as `nlg build msr` does.

python dataset_builders/msr.py --out data/msr
"""

from nlg_recipes.cli import build as cli
from nlg_recipes.cli.reporting import run_script
from nlg_recipes.corpora import msr
from nlg_recipes.corpora.folder import new_dataset


def main(
    out: cli.Out,
    source: cli.TreebankSource = None,
    name: cli.TreebankName = None,
    seed: cli.Seed = 0,
    skip_invalid: cli.SkipInvalid = False,
    language: cli.Language = "en",
) -> None:
    """The shared task's inputs and sentences, for its English or French treebanks, or for yours in any language."""
    with new_dataset(out, "msr") as dataset:
        # Find the UD files and the official inputs, or download them.
        treebanks = msr.find_treebanks(source, name, language)

        # A part is one split of one config, such as validation of deep-ewt. Its trees stream through the steps.
        for part in msr.parts(treebanks):
            # Read the UD trees, which hold the sentences.
            sentences = msr.read_part(part, skip_invalid, dataset.left_out)

            # Convert each to an input tree, or pair it with its official one. Then shuffle the nodes.
            pairs = msr.make_inputs(part, sentences)
            rows = msr.make_rows(part, pairs, seed)

            # Write the Parquet file.
            dataset.write(part.config, part.split, rows, part.origin, part.schema)

        # Describe the dataset on its card, which also tells `load_dataset` the configs.
        description = dataset.describe(msr.describe(treebanks, seed))
    cli.report(description)


if __name__ == "__main__":
    run_script(main)
