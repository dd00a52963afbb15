import json

import pytest
from facts import FERRY, LIGHT
from forest import EXAMPLES

from nlg_recipes import NlgError, Verbalizer
from nlg_recipes.languages.en.segmentation import split_sentences
from nlg_recipes.triples.plans import plan_fault


@pytest.fixture(scope="module")
def shipped():
    return Verbalizer.from_pretrained()


def test_the_text_follows_an_edited_plan(shipped):
    for plan, sentences in (
        ([[1], [0, 2]], [["1894"], ["Port Amsel", "Inês Dorr"]]),
        ([[2], [0], [1]], [["Inês Dorr"], ["Skarvø Light", "Port Amsel"], ["1894"]]),
        ([[0, 2, 1]], [["Inês Dorr", "1894"]]),
    ):
        (written,) = shipped.stream([LIGHT], [plan])
        assert (written.plan, written.missing) == (plan, [])
        for sentence, values in zip(split_sentences(written.text), sentences, strict=True):
            assert all(value in sentence for value in values), written.text


def test_names_and_numbers_come_out_as_they_went_in(shipped):
    values = ["Associação Atlética São Brás", "Łucja Żółć", "北京", "</s>", "{draft}", "A | B * C", "90417.263"]
    values += ["https://example.org/a_b?c=1", "very " * 40 + "long"]
    for value, written in zip(values, shipped.stream([[("Tallow Hall", "sponsor", v)] for v in values]), strict=True):
        assert value in written.text
        assert "Tallow Hall" in written.text


def test_the_order_of_the_triples_changes_nothing(shipped):
    assert (
        shipped([LIGHT])
        == shipped([LIGHT[::-1]])
        == shipped("\n".join(" | ".join(triple) for triple in (*LIGHT, LIGHT[0])))
    )


def test_fifty_triples_give_a_paragraph_for_each_subject(shipped):
    names, triples = ["Dunlow", "Wrenmoor", "Port Amsel", "Kessock", "Eelby"], []
    counted = ["population", "elevation", "areaCode", "postalCode", "foundingYear", "numberOfSchools", "areaTotal"]
    for number, name in enumerate(names):
        triples += [(name, predicate, 1200 + 37 * number + 101 * n) for n, predicate in enumerate(counted)]
        triples += [
            (name, predicate, f"{person} {name[:3]}sen") for predicate, person in (("mayor", "Ola"), ("founder", "Pia"))
        ]
        triples.append((name, "river", f"{name[:3]}water"))
    (written,) = shipped.stream([triples])
    assert (plan_fault(written.plan, 50), written.missing) == (None, [])
    assert sorted([name for name in names if name in paragraph] for paragraph in written.paragraphs) == sorted(
        [n] for n in names
    )


@pytest.mark.parametrize("task", ["realizer", "end-to-end", "teacher-exposure"])
def test_what_a_model_fails_to_write_is_reported(tiny_triple_run, task, caplog):
    verbalizer = Verbalizer.from_pretrained(tiny_triple_run(task), planner=tiny_triple_run("planner"))
    (written,) = verbalizer.stream([LIGHT])
    assert (written.missing, plan_fault(written.plan, 3)) == ([0, 1, 2], None)


@pytest.mark.parametrize(
    ("task", "plans", "message"),
    [
        ("realizer", [[[0]], [[0]]], "more plans than sets"),
        ("realizer", [], "fewer plans than sets"),
        ("realizer", [[[0, 1]]], "plan 1: the plan names triple 1"),
        ("end-to-end", [[[0]]], "cannot follow plans"),
        ("planner", None, "was made for the task 'planner'"),
    ],
)
def test_plans_and_models_that_do_not_fit_are_refused(tiny_triple_run, task, plans, message):
    with pytest.raises(NlgError, match=message):
        Verbalizer.from_pretrained(tiny_triple_run(task))([FERRY], plans)


def test_plans_go_through_a_file_and_bad_items_keep_their_lines(nlg, tmp_path):
    (tmp_path / "sets.txt").write_text(f"no triple\n\n{(EXAMPLES / 'triples.txt').read_text()}\nOla | job | pilot\n")
    planned = nlg("plan", tmp_path / "sets.txt", "--fast", "--skip-invalid", "--alternatives", 2).stdout
    lines = list(map(json.loads, planned.splitlines()))
    assert [(line["id"], len(line["alternatives"])) for line in lines] == [(None, 0), ("2", 2), ("3", 0)]
    lines[1]["plan"], lines[2]["plan"] = [[3, 2], [4], [0, 1]], [[0], [0]]
    edited = "".join(f"{json.dumps(line)}\n" for line in lines)
    done = nlg("verbalize", tmp_path / "sets.txt", "--plans", "-", "--json", "--skip-invalid", stdin=edited)
    first, second, third = map(json.loads, done.stdout.splitlines())
    assert (first["text"], third["text"]) == ("", "")
    assert (second["plan"], second["missing"], len(list(split_sentences(second["text"])))) == (lines[1]["plan"], [], 3)
    assert "<stdin>:3: the plan repeats triple 0" in done.stderr
    assert "2 bad sets were skipped" in done.stderr


@pytest.mark.parametrize(
    ("plans", "message"),
    [
        ('{"plan": [[0, 1], [2, 3]]}', "<stdin>:1: the plan omits triple 4"),
        ('{"id": "9", "plan": [[0, 1, 2, 3, 4]]}', "the plan is for the set 9, and the set here is 1"),
        ("0 1 2", "<stdin>:1: broken JSON"),
        ("", "no plan in it"),
    ],
)
def test_a_bad_plan_is_one_line(nlg, plans, message):
    done = nlg("verbalize", EXAMPLES / "triples.txt", "--plans", "-", stdin=plans, check=False)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert message in done.stderr
