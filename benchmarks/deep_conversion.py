"""F1 of `nlg convert deep` against the official dev inputs: python benchmarks/deep_conversion.py DATA"""

import argparse
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from nlg_recipes.errors import NlgError
from nlg_recipes.languages.en.deep import to_deep
from nlg_recipes.trees.formats.reader import read_trees
from nlg_recipes.trees.tree import Tree

TREEBANKS = ("EWT", "GUM", "LinES", "ParTUT")
Items = list[tuple[str, ...]]


def arcs(tree: Tree) -> Items:
    return [(n.lemma, n.deprel, tree.nodes[n.head - 1].lemma if n.head else "") for n in tree.nodes]


def arcs_with_a3_as_a2(tree: Tree) -> Items:
    return [(lemma, "A2" if deprel == "A3" else deprel, head) for lemma, deprel, head in arcs(tree)]


def features(tree: Tree) -> Items:
    ranks: Items = [(node.lemma, "lin", str(node.lin)) for node in tree.nodes if node.lin]
    return ranks + [(node.lemma, *feature) for node in tree.nodes for feature in node.features.items()]


def f1(pairs: list[tuple[Tree, Tree]], items: Callable[[Tree], Items]) -> float:
    """Micro-averaged, with items matched inside each sentence."""
    matched = total = 0
    for ours, official in pairs:
        found, wanted = Counter(items(ours)), Counter(items(official))
        matched += (found & wanted).total()
        total += found.total() + wanted.total()
    return 2 * matched / total


def dev_pairs(data: Path, treebank: str) -> list[tuple[Tree, Tree]]:
    """Each converted dev tree with the official one."""
    stem = f"en_{treebank.lower()}-ud-dev"
    ud = read_trees(data / "ud-2.3" / f"UD_English-{treebank}" / f"{stem}.conllu")
    official = read_trees(data / "sr20" / "T2-dev" / f"{stem}_DEEP.conllu")
    return list(zip(map(to_deep, ud), official, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds ud-2.3/ and sr20/")
    data = parser.parse_args().data
    try:
        pairs = {treebank: dev_pairs(data, treebank) for treebank in TREEBANKS}
    except NlgError as error:
        parser.exit(1, f"{error}\n")
    print("| treebank | sentences | arcs | arcs, A3 counted as A2 | features |")
    print("| --- | --- | --- | --- | --- |")
    for treebank, trees in pairs.items():
        scores = " | ".join(f"{f1(trees, items):.4f}" for items in (arcs, arcs_with_a3_as_a2, features))
        print(f"| {treebank} | {len(trees):,} | {scores} |")


if __name__ == "__main__":
    main()
