"""An output is scored against its own entry, or not at all."""

import json

import pytest

from nlg_recipes.errors import InputError, NlgError
from nlg_recipes.metrics.entry_files import read_plan_pairs, read_texts
from nlg_recipes.metrics.pairing import read_paired
from nlg_recipes.metrics.pqm import plan_quality
from nlg_recipes.triples.fields import MAX_TRIPLES

PLANS, TEXTS = [[[0], [1]], [[1, 0]]], ["The hall is tall.", "The bridge is old."]


def write(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


@pytest.fixture(params=["plans", "texts"])
def order(request, tmp_path):
    """The order in which two outputs with these ids are scored against two entries with those."""

    def read(ids, wanted):
        records = [{"id": key, "plan": plan, "text": text} for key, plan, text in zip(ids, PLANS, TEXTS, strict=True)]
        outputs = write(tmp_path / "hyp", records)
        if request.param == "texts":
            return list(map(TEXTS.index, read_texts(outputs, 2, wanted)))
        references = write(tmp_path / "ref", [{"id": key, "plans": PLANS} for key in wanted])
        return list(map(PLANS.index, read_plan_pairs(outputs, references)[0]))

    return read


@pytest.mark.parametrize(
    ("ids", "wanted", "expected"),
    [
        ("ab", "ab", [0, 1]),
        ("ba", "ab", [1, 0]),
        ("aa", "aa", [0, 1]),
        ([None, "b"], "ab", [0, 1]),
        ("ba", [None, None], [0, 1]),
        ([1, 2], "ab", [0, 1]),
        ("ab", "12", [0, 1]),
        ([1, 2], "21", [1, 0]),
    ],
)
def test_ids_decide_where_both_sides_have_them(order, ids, wanted, expected):
    assert order(ids, wanted) == expected


@pytest.mark.parametrize(
    ("ids", "message"),
    [
        (["b", "zzz"], "hyp:2: no entry to score has the id zzz"),
        ("xy", "hyp:1: no entry to score has the id x"),
        ("bb", "hyp:2: the id b is also on line 1"),
        (["b", None], "hyp:2: the line needs an id"),
    ],
)
def test_ids_that_do_not_fit_are_refused(order, ids, message):
    with pytest.raises(InputError, match=message):
        order(ids, "ab")


def test_the_json_of_verbalize_scores_as_its_texts_do(nlg, tmp_path):
    entries = [{"id": key, "triples": [["hall", "is", "tall"]], "references": [TEXTS[0]]} for key in "ab"]
    lines = write(tmp_path / "hyp", [{"id": "b", "text": TEXTS[1]}, {"id": "a", "text": TEXTS[0]}])
    command = ["score", "webnlg", "-", write(tmp_path / "ref", entries)]
    assert nlg(*command, stdin=lines.read_text()).stdout == nlg(*command, stdin="\n".join(TEXTS)).stdout


def test_the_json_of_realize_gives_its_tokens(tmp_path):
    records = [{"text": "Owls hoot.", "tokens": ["Owls", "hoot", "."]}, {"text": None, "tokens": None}]
    (tmp_path / "ref").write_text("Owls hoot .\nBees hum .\n")
    assert read_paired([write(tmp_path / "hyp", records)], tmp_path / "ref")[0] == [["Owls hoot .", ""]]


@pytest.mark.parametrize(
    "content", ['{"plan": [[0]]}', '{"text": "cut sh', '{"text": 4}', '[{"text": "a"}]', '{"text": "a"}\nplain']
)
def test_other_json_is_not_scored_as_text(content, tmp_path):
    (tmp_path / "hyp").write_text(content)
    with pytest.raises(InputError, match='expected one JSON object a line, with its "text"'):
        read_texts(tmp_path / "hyp")


def test_braces_in_a_text_are_text(tmp_path):
    (tmp_path / "hyp").write_text('{a, b} is a set.\n{"text": "b"}\n')
    assert read_texts(tmp_path / "hyp") == ["{a, b} is a set.", '{"text": "b"}']


def test_a_plan_is_limited_as_a_set_is(tmp_path):
    largest, too_large = ([list(range(size))] for size in (MAX_TRIPLES, MAX_TRIPLES + 1))
    assert plan_quality(largest, [largest]).pqm == 1
    with pytest.raises(NlgError, match="over 1,000 triples"):
        plan_quality(too_large, [too_large])
    good, bad = write(tmp_path / "good", [largest]), write(tmp_path / "bad", [too_large])
    for files in [(good, bad), (bad, good)]:
        with pytest.raises(InputError, match="bad:1: the plan has over 1,000 triples"):
            read_plan_pairs(*files)
