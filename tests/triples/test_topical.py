"""Plans by topic, for predicates that the planner has not learnt."""

import random

import pytest

from nlg_recipes import Planner
from nlg_recipes.triples.plans import plan_fault


@pytest.fixture(scope="module")
def planner():
    return Planner.from_pretrained(fast=True)


def told(planner, triples):
    return [[triples[index][1] for index in sentence] for sentence in planner([triples])[0]]


def test_related_facts_share_a_sentence_in_their_usual_order(planner):
    names = ["security_deposit", "tenant", "monthly_rent", "landlord"]
    assert told(planner, [("Lease 4", name, f"value {n}") for n, name in enumerate(names)]) == [
        ["landlord", "tenant"],
        ["monthly_rent", "security_deposit"],
    ]


def test_a_value_is_named_before_its_own_facts_are_told(planner):
    triples = [
        ("Siv", "shift", "night"),
        ("Van 2", "driver", "Siv"),
        ("Van 2", "odometer", "9"),
        ("Van 2", "axles", "2"),
    ]
    assert told(planner, triples) == [["axles", "odometer"], ["driver", "shift"]]


def test_the_values_of_one_predicate_are_never_parted(planner):
    triples = [("Kit", "includes", part) for part in "ABCDE"] + [("Kit", "sku", "K1"), ("Kit", "list price", "9")]
    assert any(sentence.count("includes") == 5 for sentence in told(planner, triples))


def test_any_graph_gets_a_valid_plan_whatever_its_order(planner):
    chance = random.Random(0)
    for _ in range(200):
        pool = [(s, p, o) for s in "ABCD" for p in ("zib", "list price", "departs from") for o in "ABCDEF"]
        triples = chance.sample(pool, chance.randint(1, 12))
        shuffled = chance.sample(triples, len(triples))
        first, second = planner([triples, shuffled])
        assert plan_fault(first, len(triples)) is None
        assert [[triples[i] for i in s] for s in first] == [[shuffled[i] for i in s] for s in second]
