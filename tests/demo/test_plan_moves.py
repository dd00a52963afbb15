from itertools import pairwise
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlg_recipes.demo.plan_moves import Move, rearranged
from nlg_recipes.triples.plans import plan_fault


@pytest.mark.parametrize(
    ("move", "expected"),
    [
        (("up", 1), [[1, 0, 2], [3, 4]]),
        (("up", 3), [[0, 1, 2, 3], [4]]),
        (("up", 0), [[0], [1, 2], [3, 4]]),
        (("down", 1), [[0, 2, 1], [3, 4]]),
        (("down", 2), [[0, 1], [2, 3, 4]]),
        (("down", 4), [[0, 1, 2], [3], [4]]),
        (("alone", 0), [[0], [1, 2], [3, 4]]),
        (("alone", 1), [[0, 2], [1], [3, 4]]),
        (("last", 1), [[0, 2], [3, 4], [1]]),
        (("before", 0, 2), [[1, 0, 2], [3, 4]]),
        (("after", 4, 0), [[0, 4, 1, 2], [3]]),
        (("after", 4, 4), [[0, 1, 2], [3, 4]]),
        (("sentence up", 4), [[3, 4], [0, 1, 2]]),
        (("sentence up", 0), [[0, 1, 2], [3, 4]]),
        (("sentence down", 0), [[3, 4], [0, 1, 2]]),
        (("join", 3), [[0, 1, 2, 3, 4]]),
        (("join", 0), [[0, 1, 2], [3, 4]]),
    ],
)
def test_each_move(move, expected):
    assert rearranged([[0, 1, 2], [3, 4]], *move) == expected


FACT = st.integers(0, 5)


@given(
    st.permutations(range(6)),
    st.sets(st.integers(1, 5)),
    st.lists(st.tuples(st.sampled_from(get_args(Move)), FACT, FACT), min_size=1),
)
def test_no_move_loses_a_fact_or_changes_the_given_plan(order, breaks, moves):
    plan = [order[start:end] for start, end in pairwise([0, *sorted(breaks), 6])]
    for move in moves:
        given_plan, before = plan, repr(plan)
        plan = rearranged(plan, *move)
        assert (plan_fault(plan, 6), repr(given_plan)) == (None, before)
