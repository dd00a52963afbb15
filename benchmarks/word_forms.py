"""How often a form is right, given the right order: python benchmarks/word_forms.py MODEL TRAIN... --dev DEV..."""

import argparse
from collections import Counter
from pathlib import Path

from nlg_recipes.checkpoint.locating import locate
from nlg_recipes.checkpoint.settings import TreeSettings
from nlg_recipes.languages.default.trees import DefaultTrees
from nlg_recipes.trees.form_choice import FormChooser
from nlg_recipes.trees.formats.reader import read_trees
from nlg_recipes.trees.lexicon import Lexicon
from nlg_recipes.trees.shallow import to_shallow
from nlg_recipes.trees.tree import Token


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a shallow checkpoint")
    parser.add_argument("train", type=Path, nargs="+", help="the UD files that it was trained on")
    parser.add_argument("--dev", type=Path, nargs="+", required=True, help="UD files to score")
    parser.add_argument("--default", action="store_true", help="learn the default language from TRAIN, and score that")
    options = parser.parse_args()
    linearizer = TreeSettings.load(locate(options.model, weights=False)).linearizer
    lexicon, chooser, guess = linearizer.lexicon, linearizer.chooser, linearizer.styles.guess
    train = [to_shallow(tree) for path in options.train for tree in read_trees(path)]
    if options.default:
        learnt = DefaultTrees(lexicon.language.code).learn((tree, tree.text or "") for tree in train)
        lexicon = Lexicon.fit((node for tree in train for node in tree.nodes), learnt)
        chooser = FormChooser.fit(((tree, guess(tree)) for tree in train), lexicon, None)
    language, seen = lexicon.language, {word.lower() for tree in train for word in tree.tokens}
    counts: dict[str, Counter[str]] = {name: Counter() for name in ("all", "new", "new, and unlike their lemma")}
    texts: Counter[bool] = Counter()
    for sentence in (tree for path in options.dev for tree in read_trees(path)):
        texts[language.natural_text([Token(node.form or "_", node) for node in sentence.nodes]) == sentence.text] += 1
        tree, order = to_shallow(sentence).without_answers(), range(len(sentence))
        forms = language.suit_neighbours(tree, order, chooser(tree, order, guess(tree), lexicon))
        tokens = language.respell(list(map(Token, forms, tree.nodes)))
        for (form, _), node, right in zip(tokens, tree.nodes, map(str.lower, sentence.tokens), strict=True):
            is_new, is_right = right not in seen, form.lower() == right
            is_offered = is_right or right in map(str.lower, lexicon.forms(node))
            for count in list(counts.values())[: 1 + is_new + (is_new and right != node.lemma.lower())]:
                count.update(words=1, right=is_right, offered=is_offered)
    print("| words | count | right in the draft | offered to the model |\n| --- | --- | --- | --- |")
    for name, count in counts.items():
        shares = " | ".join(f"{count[key] / max(1, count['words']):.1%}" for key in ("right", "offered"))
        print(f"| {name} | {count['words']:,} | {shares} |")
    print(f"From the right tokens, {texts[True] / texts.total():.1%} of the texts are the treebank's to the letter.")


if __name__ == "__main__":
    main()
