"""What the neural planner reads and writes: predicates, with letters in the place of values.

Names say little about order, and without them a plan carries over to new subjects.
"""

import re
from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase

from nlg_recipes.triples.counts import Counts
from nlg_recipes.triples.graph import node
from nlg_recipes.triples.stand_ins import fold
from nlg_recipes.triples.triple import Plan, Triple

GO_ON, END = "+", "*"
_LONGEST_LABEL = 6  # words


class Outline:
    """One group of plain triples, with the plan that the counts draft for it."""

    def __init__(self, triples: Sequence[Triple], counts: Counts) -> None:
        self.draft = counts.plan(triples)
        self.guessed = any(triple.predicate not in counts.places for triple in triples)
        order = [index for sentence in self.draft for index in sentence]
        words = [re.findall("[a-z0-9]{1,20}", fold(triple.predicate))[:_LONGEST_LABEL] for triple in triples]
        self.labels = [" ".join(label) or "fact" for label in words]
        totals, seen = Counter(self.labels), Counter[str]()
        letters: dict[str, str] = {}
        shown = [""] * len(triples)
        for index in order:
            triple, label = triples[index], self.labels[index]
            seen[label] += 1
            self.labels[index] += f" {seen[label]}" if totals[label] > 1 else ""
            ends = [letters.setdefault(node(end), ascii_uppercase[len(letters)]) for end in triple[::2]]
            # The model learns how far to trust a draft that had nothing to count.
            doubt = "" if triple.predicate in counts.places else "?"
            shown[index] = f"{ends[0]} {self.labels[index]}{doubt} {ends[1]}"
        self.source = _written(self.draft, shown)

    def target(self, plan: Plan) -> str:
        return _written(plan, self.labels)


def _written(plan: Plan, names: Sequence[str]) -> str:
    return " ".join(f"{f' {GO_ON} '.join(names[index] for index in sentence)} {END}" for sentence in plan)
