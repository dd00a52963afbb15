import json

import pytest
from facts import FERRY, FERRY_TEXT, LIGHT, LIGHT_PLAN, LIGHT_TEXT, benchmark_xml, entry_xml
from hypothesis import given
from hypothesis import strategies as st

from nlg_recipes.errors import InputError, NlgError
from nlg_recipes.metrics.entry_files import read_plan_pairs
from nlg_recipes.metrics.pqm import plan_quality

REFERENCE = [[0, 1], [2]]


@st.composite
def plans(draw, size=5):
    order, cuts = draw(st.permutations(range(size))), sorted(draw(st.sets(st.integers(1, size - 1))))
    return [order[start:end] for start, end in zip([0, *cuts], [*cuts, size], strict=True)]


def test_known_scores():
    assert plan_quality([[0], [1, 2]], [REFERENCE]) == pytest.approx((0.9, 1, 2 / 3))
    assert plan_quality([[2], [0, 1]], [REFERENCE]) == pytest.approx((0.7 / 3, -1 / 3, 0))
    assert plan_quality([[0], [1, 2]], [REFERENCE], weight=0).pqm == pytest.approx(2 / 3)
    assert plan_quality([[0]], [[[0]]]) == (1, 1, 1)


@given(plans(), plans())
def test_it_is_symmetric_and_one_only_for_the_same_plan(first, second):
    score = plan_quality(first, [second]).pqm
    assert 0 <= score == pytest.approx(plan_quality(second, [first]).pqm)
    assert (score == 1) == (first == second)
    assert plan_quality(first, [second, first]).pqm == 1


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ([[0, 1]], "omits triple 2"),
        ([[0, 1], [1, 2]], "repeats triple 1"),
        ([[0, 1], [2, 3]], "names triple 3"),
        ([[0, 1], [], [2]], "empty sentence"),
        ([0, 1, 2], "list of sentences"),
        ([["0", 1, 2]], "by their numbers"),
    ],
)
def test_an_invalid_plan_is_refused_with_its_line(tmp_path, plan, cause):
    with pytest.raises(NlgError, match=cause):
        plan_quality(plan, [REFERENCE])
    (tmp_path / "hyp").write_text("\n" + json.dumps({"plan": plan}))
    (tmp_path / "ref").write_text(json.dumps({"plans": [REFERENCE]}))
    with pytest.raises(InputError, match=f"hyp:2: .*{cause}"):
        read_plan_pairs(tmp_path / "hyp", tmp_path / "ref")


def test_the_command_pairs_by_id_and_counts_entries_without_a_plan(nlg, tmp_path):
    texts = [(LIGHT_TEXT, [[0, 1]]), (LIGHT_TEXT, [*LIGHT_PLAN, []])]
    xml = benchmark_xml(entry_xml("Id1", LIGHT, texts), entry_xml("Id2", FERRY, [FERRY_TEXT]))
    (tmp_path / "ref.xml").write_text(xml)
    hyp = '{"id": "Id2", "plan": [[0]]}\n{"id": "Id1", "plan": [[1, 0], [2]]}\n'
    scores = json.loads(nlg("score", "plans", "-", tmp_path / "ref.xml", "--json", "--lambda", 0.4, stdin=hyp).stdout)
    expected = {"pqm": 0.8, "tau": 1, "alpha": 2 / 3, "lambda": 0.4, "entries": 1, "without_reference": 1}
    assert scores == pytest.approx(expected)
    assert (
        "4 plans for 2 entries" in nlg("score", "plans", "-", tmp_path / "ref.xml", stdin=hyp * 2, check=False).stderr
    )
