"""Choosing among a node's forms by the words around it, where its own tags leave the choice open."""

import math
import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from os.path import commonprefix

from nlg_recipes.trees.identification import CLOSED_TAGS
from nlg_recipes.trees.labels import base_relation
from nlg_recipes.trees.lexicon import Lexicon
from nlg_recipes.trees.tree import Node, Tree

_EPOCHS, _RATE = 3, 0.3
_CAUTION, _CAUTION_WHEN_GOING_ON = 0.3, 10.0  # the sum of squared gradients that AdaGrad starts from
_SMALLEST_WEIGHT = 12
_FIRST_CHOICE = 100  # the lead of the lexicon's first form where no weight says otherwise
_DOUBT = 70  # and what a rival must win by, since many are slips in the treebank


@dataclass(frozen=True)
class FormChooser:
    """A log-linear model, whose weights are in hundredths. Without any, it takes the lexicon's first form."""

    weights: dict[str, int]

    def __call__(self, tree: Tree, order: Sequence[int], style: int, lexicon: Lexicon) -> list[str]:
        """Each node's form. `order` has the nodes from left to right."""
        forms = lexicon.first_forms(tree.nodes)
        if not self.weights:
            return forms
        options = [lexicon.forms(node) for node in tree.nodes]
        for index, features in _choices(tree, order, style, options):
            scores = [sum(self.weights.get(feature, 0) for feature in row) for row in features]
            scores[0] += _FIRST_CHOICE + _DOUBT
            forms[index] = options[index][scores.index(max(scores))]
        return forms

    @classmethod
    def fit(cls, trees: Iterable[tuple[Tree, int]], lexicon: Lexicon, start: "FormChooser | None") -> "FormChooser":
        """Softmax regression by AdaGrad.

        Args:
            trees: Each shallow tree with its answers, and the index of its style.
            lexicon: What offers the forms.
            start: A chooser to go on from.
        """
        examples = []
        for tree, style in trees:
            options = [lexicon.forms(node) for node in tree.nodes]
            order = sorted(range(len(tree)), key=lambda index: tree.nodes[index].original_id or 0)
            for index, features in _choices(tree, order, style, options):
                lowered = [form.lower() for form in options[index]]
                if (right := (tree.nodes[index].form or "").lower()) in lowered:
                    examples.append((features, lowered.index(right)))
        weights = defaultdict(float, {name: weight / 100 for name, weight in start.weights.items()} if start else {})
        squares: dict[str, float] = defaultdict(lambda: _CAUTION_WHEN_GOING_ON if start else _CAUTION)
        rng = random.Random(0)
        for _ in range(_EPOCHS):
            for features, answer in rng.sample(examples, len(examples)):
                scores = [sum(weights.get(feature, 0.0) for feature in row) for row in features]
                scores[0] += _FIRST_CHOICE / 100
                odds = [math.exp(score - max(scores)) for score in scores]
                for option, row in enumerate(features):
                    gradient = (option == answer) - odds[option] / sum(odds)
                    for feature in row if abs(gradient) > 0.01 else ():
                        squares[feature] += gradient**2
                        weights[feature] += _RATE * gradient / math.sqrt(squares[feature])
        hundredths = ((name, round(100 * weight)) for name, weight in sorted(weights.items()))
        return cls({name: weight for name, weight in hundredths if abs(weight) >= _SMALLEST_WEIGHT})


def _choices(
    tree: Tree, order: Sequence[int], style: int, options: list[list[str]]
) -> Iterable[tuple[int, list[list[str]]]]:
    """Each node that has several forms, with the features of each. Checkpoints store weights under these strings."""
    nodes, places = tree.nodes, {index: place for place, index in enumerate(order)}
    subjects: dict[int, Node] = {}  # of the nearest clause that has one
    for index in tree.top_down:
        found = (nodes[child] for child in tree.children[index] if nodes[child].deprel.startswith("nsubj"))
        if subject := next(found, subjects.get(nodes[index].head - 1)):
            subjects[index] = subject
    persons = {f"{n.features['Person']}{n.features.get('Number')}" for n in nodes if "Person" in n.features}
    for place, index in enumerate(order):
        if len(options[index]) < 2:
            continue
        node = nodes[index]
        head = node.head - 1 if node.head else index
        role = base_relation(node.deprel)
        context = ["", f"style {style} {node.feats}", f"lemma {node.lemma}", f"{role} {places[head] < place}"]
        context += [f"is {feature}" for feature in node.feats.split("|")]
        context += [f"{role} of {feature}" for feature in (nodes[head].upos, *nodes[head].feats.split("|"))]
        context += [f"among {person}" for person in sorted(persons)]
        if subject := subjects.get(index):
            context += [f"{role} subject {feature}" for feature in subject.feats.split("|")]
        for child in tree.children[index][:8]:
            context += [f"has {nodes[child].deprel} {feature}" for feature in nodes[child].feats.split("|")]
        if above := nodes[head].head:
            is_negated = any("Polarity=Neg" in nodes[child].feats for child in tree.children[above - 1][:16])
            context += [f"within {base_relation(nodes[head].deprel)} {is_negated}"]
            context += [f"{role} under {feature}" for feature in nodes[above - 1].feats.split("|")]
        if place:
            context += [f"after {nodes[order[place - 1]].lemma}", f"after {nodes[order[place - 1]].upos}"]
        if place + 1 < len(order):
            following = nodes[order[place + 1]]
            context += [f"before {following.upos} {node.features.get('Number')}", f"before {following.lemma}"]
            context += [f"letter {options[order[place + 1]][0][0].lower()}"] * 2
        labels = [_label(node, form.lower()) for form in options[index]]
        yield index, [[f"{label} {fact}" for fact in context] for label in labels]


def _label(node: Node, form: str) -> str:
    """A function word's form, or another word's ending, which it shares with others."""
    lemma = node.lemma.lower()
    stem = "" if node.upos in CLOSED_TAGS else commonprefix([lemma, form])  # noqa: RUF071
    return f"{node.upos} {form[len(stem) :]}"
