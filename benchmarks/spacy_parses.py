"""Sentences from spaCy's parses, beside those from gold trees: python benchmarks/spacy_parses.py PIPELINE UD_FILE..."""

import argparse
from pathlib import Path

import spacy
from sacrebleu import corpus_bleu

from nlg_recipes import Realizer, read_trees


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pipeline", help="a spaCy pipeline's name or folder")
    parser.add_argument("files", type=Path, nargs="+", help="UD files, whose sentences are parsed anew")
    parser.add_argument("--half", type=int, choices=(1, 2), default=2, help="of each file; the rules come from the 1st")
    parser.add_argument("--sentences", type=int, default=200, help="how many to score from each file, evenly spread")
    parser.add_argument("--fast", action="store_true", help="score the draft")
    options = parser.parse_args()
    trees = []
    for path in options.files:
        whole = list(read_trees(path))
        half = whole[: len(whole) // 2] if options.half == 1 else whole[len(whole) // 2 :]
        trees += half[:: max(1, len(half) // options.sentences)][: options.sentences]
    texts = [tree.text or "" for tree in trees]
    realizer = Realizer.from_pretrained("shallow", fast=options.fast)
    docs = list(spacy.load(options.pipeline, exclude=["ner"]).pipe(texts))
    parsed = iter(realizer(docs))
    # spaCy may find several sentences in one.
    outputs = {"gold trees": realizer(trees), "spaCy": [" ".join(next(parsed) for _ in doc.sents) for doc in docs]}
    for name, output in outputs.items():
        # The two cut words differently, so the natural text is scored.
        bleu = corpus_bleu(output, [texts], lowercase=True).score
        print(f"{len(texts):,} sentences, {name}: BLEU {bleu:.2f}")


if __name__ == "__main__":
    main()
