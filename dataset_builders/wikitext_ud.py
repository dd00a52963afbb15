"""Build WikiText-UD, as `nlg build wikitext-ud` does.

python dataset_builders/wikitext_ud.py --out data/wikitext-ud
"""

from collections import Counter

from nlg_recipes.cli import build as cli
from nlg_recipes.cli.reporting import run_script
from nlg_recipes.corpora import wikitext
from nlg_recipes.corpora.folder import check_replaceable, new_dataset
from nlg_recipes.corpora.parsing import Parser
from nlg_recipes.corpora.shards import Shards
from nlg_recipes.languages.en.ud23 import to_ud23


def main(
    out: cli.Out,
    source: cli.TextSource = None,
    limit: cli.Limit = 500_000,
    max_chars: cli.MaxChars = 150,
    parser: cli.ParserFolder = None,
    exclude: cli.Exclude = None,
    exclude_msr: cli.ExcludeMsr = True,
    part: cli.Part = None,
    shard_size: cli.ShardSize = 5000,
    seed: cli.Seed = 0,
    skip_invalid: cli.SkipInvalid = False,
) -> None:
    """Parsed text as shallow and deep trees, for pre-training. Run it again to resume."""
    options = wikitext.Options(
        source, limit, max_chars, parser, exclude or (), exclude_msr, shard_size, seed, skip_invalid
    )
    share = cli.parse_part(part)
    check_replaceable(out, "wikitext-ud")  # now, and not after hours of parsing

    # Find the text, or download WikiText-103, and the dev and test sentences that must stay out.
    corpus, model = wikitext.find_source(options), Parser(parser)
    description = wikitext.describe(corpus, options, model)

    # Read the sentences as a stream, without those that are too long, foreign or held out.
    left_out: Counter[str] = Counter()
    sentences = wikitext.read_source(corpus, options, left_out)

    # Parse, convert and write a shard at a time. Those that an earlier run finished are passed over.
    shards = Shards(out, wikitext.shard_settings(corpus, description))
    for index, batch in shards.unfinished(sentences, shard_size, share):
        trees = wikitext.parse(batch, model, first_id=index * shard_size + 1)
        trees = [to_ud23(tree) for tree in trees]  # the conventions of the shared task's treebanks
        shards.write(index, wikitext.make_rows(trees, seed, index))
    if share:
        return

    # Join the shards, and describe the dataset on its card.
    with new_dataset(out, "wikitext-ud") as dataset:
        dataset.left_out.update(left_out)
        shards.join(dataset)
        description = dataset.describe(description)
    shards.remove()
    cli.report(description)


if __name__ == "__main__":
    run_script(main)
