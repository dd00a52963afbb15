"""A bad item keeps its place from the command that writes to the one that scores."""

import json

import pytest

TABLE = "name,price,text\nTent,1,The Tent has a price of 1.\n,2,It costs 2.\nPot,3,The Pot has a price of 3.\n"
READING = ["--subject", "name", "--skip-invalid"]


def tree(root, word, head=0):
    return f"1\t{root}\t{root}\tX\t_\t_\t{head}\troot\t_\t_\n2\t{word}\t{word}\tX\t_\t_\t1\tdep\t_\t_\n\n"


@pytest.fixture
def table(tmp_path):
    (tmp_path / "gear.csv").write_text(TABLE)
    return tmp_path / "gear.csv"


@pytest.mark.parametrize("layout", [[], ["--json"]])
def test_texts_are_scored_against_their_own_rows(nlg, table, layout):
    texts = nlg("verbalize", table, "--fast", "--exclude", "text", *READING, *layout).stdout
    assert len(texts.splitlines()) == 3
    scored = nlg("score", "webnlg", "-", table, "--references", "text", "--json", *READING, stdin=texts)
    assert [json.loads(scored.stdout)[key] for key in ("entries", "missing")] == [2, 0]
    assert "gear.csv:3: the subject" in scored.stderr


def test_a_skipped_plan_is_not_scored(nlg, table, tmp_path):
    plans = nlg("plan", table, "--fast", "--exclude", "text", *READING).stdout
    (references := tmp_path / "plans.jsonl").write_text('{"plan": [[0]]}\n' * 3)
    assert nlg("score", "plans", "-", references, stdin=plans, check=False).returncode == 1
    scores = json.loads(nlg("score", "plans", "-", references, "--json", "--skip-invalid", stdin=plans).stdout)
    assert [scores[key] for key in ("pqm", "entries", "without_reference")] == [1, 2, 0]


@pytest.mark.parametrize(("command", "key", "value"), [(["score", "sr"], "dist", 100), (["analyze"], "exact", 2)])
def test_a_bad_reference_tree_takes_its_hypothesis_with_it(nlg, tmp_path, command, key, value):
    (references := tmp_path / "ud.conllu").write_text(tree("a", "b") + tree("c", "d", head=9) + tree("e", "f"))
    arguments = [*command, "-", references, "--json"]
    assert nlg(*arguments, stdin="a b\n\ne f\n", check=False).returncode == 1
    scores = json.loads(nlg(*arguments, "--skip-invalid", stdin="a b\n\ne f\n").stdout)
    assert (scores["sentences"], scores[key]) == (2, value)
