"""How close derived plans are to DeepNLG's annotated ones, and how well missing values are found.

python benchmarks/plan_alignment.py data/deepnlg validation
"""

import argparse
from statistics import fmean

import datasets

from nlg_recipes.languages import triple_language
from nlg_recipes.languages.en.mentions import missing_triples
from nlg_recipes.metrics.pqm import score_plans
from nlg_recipes.triples.alignment import align
from nlg_recipes.triples.triple import Entry, Triple


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset")
    parser.add_argument("split")
    options = parser.parse_args()

    plans, references, false_alarms, found = [], [], [], []
    for row in datasets.load_dataset(options.dataset, "pairs", split=options.split).to_list():
        entry = Entry(row["id"], tuple(Triple(*fields) for fields in row["triples"]))
        plans.append(align(entry.triples, row["text"], triple_language()))
        references.append([row["plan"]])
        missing = missing_triples(entry.triples, row["text"])
        false_alarms += [index in missing for index in range(len(entry.triples))]
        # Without its last sentence, a text lacks the triples that its plan has there.
        sentences = triple_language().sentences(row["text"], entry.triples)
        if len(sentences) == len(row["plan"]) > 1:
            missing = missing_triples(entry.triples, " ".join(sentences[:-1]))
            found += [index in missing for index in row["plan"][-1]]

    scores = "  ".join(f"{name} {score:.3f}" for name, score in score_plans(plans, references).items())
    exact = fmean([plan] == reference for plan, reference in zip(plans, references, strict=True))
    print(f"{len(plans):,} texts: {scores}  exact {exact:.1%}")
    print(f"triples reported missing from the references: {fmean(false_alarms):.1%} of {len(false_alarms):,}")
    print(f"triples reported missing when their sentence is cut: {fmean(found):.1%} of {len(found):,}")


if __name__ == "__main__":
    main()
