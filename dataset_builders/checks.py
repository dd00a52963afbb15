"""Build the checker's dataset, as `nlg build checks` does.

python dataset_builders/checks.py --out data/checks
"""

from random import Random

from nlg_recipes.cli import build as cli
from nlg_recipes.cli import check as options
from nlg_recipes.cli.reporting import run_script
from nlg_recipes.corpora import checks, webnlg
from nlg_recipes.corpora.folder import new_dataset


def main(
    out: cli.Out,
    source: options.Source = None,
    responses: options.Responses = options.RESPONSES,
    webnlg_texts: options.WebnlgTexts = options.WEBNLG_TEXTS,
    seed: options.Seed = 0,
) -> None:
    """Right and wrong texts for sets of triples, to train and score a checker."""
    with new_dataset(out, "checks") as dataset:
        # Find Rel2Text and WebNLG, or download them. The everyday sets come with the package.
        rng, files = Random(seed), checks.find_responses(source)
        releases = webnlg.find_releases(source) if webnlg_texts else None

        # Label each corpus's texts. For train, make more faults by changing the triples of right ones.
        corpora = [checks.everyday_checks(rng), checks.rel2text_checks(files, responses, rng)]
        if releases:
            corpora.append(checks.webnlg_checks(*releases, webnlg_texts, rng))

        # Write the rows, and the card, which also tells `load_dataset` the config.
        checks.write_checks(dataset, corpora, rng)
        description = dataset.describe(checks.describe(files, releases[0] if releases else None, seed))
    cli.report(description)


if __name__ == "__main__":
    run_script(main)
