import pytest
from facts import FERRY, LIGHT
from hypothesis import given, settings
from hypothesis import strategies as st

from nlg_recipes import NlgError, Planner
from nlg_recipes.triples.counts import Counts
from nlg_recipes.triples.graph import LARGEST_GROUP, groups
from nlg_recipes.triples.plans import plan_fault
from nlg_recipes.triples.triple import Triple

VALUES = st.sampled_from(["Ola", "Dunlow", "MV_Petrel", "7", "</s>", "*"])
PREDICATES = st.sampled_from(["location", "location 1", "birthPlace", "birth", "+", "<extra_id_0>", "高さ", "a * b"])
SETS = st.lists(st.tuples(VALUES, PREDICATES, VALUES), min_size=1, max_size=12)


@pytest.fixture(scope="module", params=[False, True], ids=["neural", "counts"])
def planner(request, tiny_triple_run):
    """Barely trained, so that only the constraint can keep its plans valid."""
    return Planner.from_pretrained(tiny_triple_run("planner"), fast=request.param)


def told(plan, triples):
    return [[triples[index] for index in sentence] for sentence in plan]


@settings(max_examples=25)
@given(SETS, st.randoms(use_true_random=False))
def test_every_plan_is_valid_and_owes_nothing_to_the_order_given(planner, triples, rng):
    shuffled = rng.sample(triples, len(triples))
    plans, others = (next(planner.stream([given], alternatives=4)) for given in (triples, shuffled))
    assert [plan_fault(plan, len(triples)) for plan in plans] == [None] * len(plans)
    assert len(set(map(str, plans))) == len(plans) == (4 if len(set(triples)) > 1 else 1)
    assert [told(plan, triples) for plan in plans] == [told(plan, shuffled) for plan in others]


def test_alternatives_end_when_there_are_no_more(planner):
    assert [len(plans) for plans in planner.stream([FERRY, LIGHT], alternatives=100)] == [1, 24]


def test_sets_of_one_shape_get_one_plan_in_their_own_numbers(planner):
    other = [Triple(*(field.replace("Port", "Cape") for field in triple)) for triple in reversed(LIGHT)]
    first, second = planner([LIGHT, other])
    assert second == [[2 - index for index in sentence] for sentence in first]


def test_the_counts_learn_an_order_and_its_sentences():
    def person(name):
        return [Triple(name, predicate, f"{name} {predicate}") for predicate in ("award", "born", "school")]

    counts = Counts.fit((person(name), [[1, 2], [0]]) for name in ("Ola", "Pia", "Teo"))
    assert Planner(counts)([person("Mara")]) == [[[1, 2], [0]]]


def test_the_counts_learn_between_which_predicates_a_sentence_ends():
    def pair(predicate):
        return [Triple("Ola", "born", "1931"), Triple("Ola", predicate, "Dunlow")]

    counts = Counts.fit([(pair("home"), [[0, 1]])] * 30 + [(pair("grave"), [[0], [1]])] * 10)
    assert Planner(counts)([pair("home"), pair("grave")]) == [[[0, 1]], [[0], [1]]]


@settings(max_examples=25)
@given(SETS)
def test_no_sentence_of_the_best_plan_has_unconnected_triples(planner, triples):
    plain = [Triple(*triple).plain() for triple in triples]
    for sentence in planner([triples])[0]:
        reached = {plain[sentence[0]].subject}
        for index in sentence * len(sentence):
            ends = {plain[index].subject, plain[index].object}
            reached |= ends if ends & reached else set()
        assert all(plain[index].subject in reached for index in sentence)


def test_a_large_set_is_parted_by_subject():
    triples = [
        Triple(subject, f"p{n}", "shared" if n == 0 else f"{subject}{n}") for n in range(10) for subject in "abcde"
    ]
    found = groups(triples)
    assert sorted(index for group in found for index in group) == list(range(50))
    assert all(len(group) <= LARGEST_GROUP and len({triples[i].subject for i in group}) == 1 for group in found)


@pytest.mark.parametrize(
    ("sets", "message"),
    [
        ([("Ola", "job", "pilot")], "'Ola' is no triple; give a list of sets"),
        ([[("Ola", "job")]], "set 1:1: a triple has a subject"),
        ([FERRY, [("Ola", "job", ["pilot"])]], "set 2:1: a triple is three texts or numbers"),
        ([[]], "the set has no triple"),
    ],
)
def test_a_bad_set_is_named(planner, sets, message):
    with pytest.raises(NlgError, match=message):
        planner(sets)
