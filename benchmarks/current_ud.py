"""What mapping newer English UD to 2.3's conventions gains: python benchmarks/current_ud.py NEWER... [--older FILE]"""

import argparse
from collections import Counter
from itertools import islice
from pathlib import Path
from unittest.mock import patch

from nlg_recipes import Realizer, read_trees
from nlg_recipes.corpora.sentences import read_sentences
from nlg_recipes.languages import tree_language
from nlg_recipes.metrics.bootstrap import paired_bootstrap


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("newer", type=Path, nargs="+", help="UD files in newer conventions")
    parser.add_argument("--older", type=Path, help="the same sentences in UD 2.3; those with the same words are scored")
    parser.add_argument("--skip", type=int, default=0, help="sentences to pass over at the start of each file")
    parser.add_argument("--first", type=int, help="sentences to read after those")
    parser.add_argument("--sentences", type=int, default=400, help="how many to score, evenly spread")
    parser.add_argument("--fast", action="store_true", help="score the draft")
    options = parser.parse_args()
    stop = options.first and options.skip + options.first
    files = (islice(read_sentences(path, True, Counter(), True), options.skip, stop) for path in options.newer)
    trees = [tree for file in files for tree in file if tree]
    older = {tuple(tree.tokens): tree for tree in read_trees(options.older)} if options.older else {}
    trees = [tree for tree in trees if not older or tuple(tree.tokens) in older]
    trees = trees[:: max(1, len(trees) // options.sentences)][: options.sentences]
    realizer = Realizer.from_pretrained("shallow", fast=options.fast)
    with patch.object(tree_language("en"), "as_learnt", lambda tree, relations: tree):
        baselines = {"without the mapping": realizer(trees, tokens=True)}
    if older:
        baselines["from UD 2.3"] = realizer([older[tuple(tree.tokens)] for tree in trees], tokens=True)
    mapped, references = realizer(trees, tokens=True), [" ".join(tree.tokens) for tree in trees]
    for name, baseline in baselines.items():
        bleu = paired_bootstrap(mapped, baseline, references)["bleu"]
        gain = f"{bleu.difference:+.2f} (95%: {bleu.interval[0]:+.2f} to {bleu.interval[1]:+.2f})"
        print(f"{len(trees):,} sentences, BLEU {name}: {bleu.baseline:.2f}; the mapped newer trees: {gain}")


if __name__ == "__main__":
    main()
