"""A seeded sample of the draft's clauses for real predicates, for a reader to judge.

python benchmarks/draft_clauses.py schemaorg/properties.tsv quintd-wikidata/inputs.jsonl
"""

import argparse
import csv
import random
import re

from nlg_recipes import read_entries
from nlg_recipes.files import read_lines
from nlg_recipes.languages import triple_language
from nlg_recipes.triples.triple import Triple

# schema.org has no instances, so each property gets an invented value of the first type in its range.
_VALUES = {
    **dict.fromkeys(("Integer", "Number", "Float"), "12"),
    **dict.fromkeys(("Date", "DateTime"), "2019-03-04"),
    **{"Boolean": "false", "Time": "09:30", "Duration": "PT3H", "QuantitativeValue": "12 units"},
    **{"URL": "https://example.org/kelvor", "MonetaryAmount": "$40", "Distance": "12 m", "Mass": "12 g"},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("properties", help="schema.org's properties, with the columns label, comment and range")
    parser.add_argument("sets", help="sets of triples, of which each predicate is drawn at most once")
    parser.add_argument("--each", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    options, language = parser.parse_args(), triple_language()
    rng, properties = random.Random(options.seed), list(csv.DictReader(read_lines(options.properties), delimiter="\t"))
    sample = [
        (Triple("Zandor", row["label"], _VALUES.get(re.split(r"\W", row["range"])[0], "Kelvor")), row["comment"])
        for row in rng.sample(properties, options.each)
    ]
    by_predicate = {triple.predicate: triple for entry in read_entries(options.sets) for triple in entry.triples}
    sample += [(triple, "") for triple in rng.sample(list(by_predicate.values()), options.each)]
    for number, (triple, meaning) in enumerate(sample, 1):
        fact = language.fact(triple)
        print(number, " | ".join(triple), language.clause(fact) if fact else "", meaning[:200], sep="\t")


if __name__ == "__main__":
    main()
