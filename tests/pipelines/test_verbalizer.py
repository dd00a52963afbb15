import json

import pytest
from facts import FERRY, LIGHT
from forest import EXAMPLES

from nlg_recipes import NlgError, Planner, Verbalizer
from nlg_recipes.decoding.text_decoder import TextDecoder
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


def test_only_familiar_predicates_are_rewritten_and_a_subject_at_a_time_beside_others(shipped, monkeypatch):
    decode, rewritten = TextDecoder.__call__, []

    def noting(decoder, passages):
        rewritten.extend({fact.triple.predicate for sentence in passage for fact in sentence} for passage in passages)
        return decode(decoder, passages)

    monkeypatch.setattr(TextDecoder, "__call__", noting)
    known = [("Low Tide", "author", "Ola Brekke"), ("Ola Brekke", "birthPlace", "Bergen")]
    shipped([known], [[[0, 1]]])
    assert rewritten == [{"author", "birth place"}]
    rewritten.clear()
    (text,) = shipped([[*known, ("Low Tide", "shelfMark", "Q7")]], [[[0, 1], [2]]])
    assert rewritten == [{"author"}, {"birth place"}]
    assert "Ola Brekke, who was born in Bergen. " in text


def test_the_default_planner_is_the_counts():
    assert (Planner.from_pretrained().engine, bool(Planner.from_pretrained("planner").engine)) == (None, True)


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
    verbalizer = Verbalizer.from_pretrained(tiny_triple_run(task), planner=tiny_triple_run("planner"), check=False)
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
        Verbalizer.from_pretrained(tiny_triple_run(task), check=False)([FERRY], plans)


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


@pytest.mark.parametrize(
    ("triples", "wanted", "unwanted"),
    [
        ([("Oat Crunch Bar", "containsNuts", False)], ["not contain nuts"], ["false"]),
        ([("Nuria Feld", "influenced", "Tomas Reik")], ["Nuria Feld influenced Tomas Reik"], []),
        ([("Fish Pie", "may contain traces of", "shellfish")], ["may contain traces of shellfish"], []),
        ([("Theron of Kyme", "birthYear", "-384")], ["384 BC"], []),
        ([("Ola", "bloodType", "O-"), ("Ola", "username", "ola_brekke_77")], ["O-", "ola_brekke_77"], []),
        ([("Ferry Pass", "minimumAge", ">18"), ("Ferry Pass", "rating", "AA+")], [">18", "AA+"], []),
        (
            [("Dev Raman", name, "Dunlow") for name in ("birthPlace", "worksFor", "almaMater")],
            [],
            ["He ", " he ", "His "],
        ),
    ],
)
def test_the_editor_keeps_what_the_facts_say(shipped, triples, wanted, unwanted):
    (written,) = shipped.stream([triples])
    assert [part for part in wanted + unwanted if part in written.text] == wanted, written.text
    assert written.faithful
    assert all(fact.sentence in written.text for fact in written.facts)


def test_facts_of_a_new_kind_are_only_corrected(shipped):
    facts = [("Kelm Hoard", "consistsOf", "412 coins"), ("Kelm Hoard", "keptAt", "Wolds Heritage Centre")]
    (draft,), (text,) = Verbalizer.from_pretrained(fast=True)([facts]), shipped([facts])
    assert text.startswith("The Kelm Hoard")
    assert text.lower().replace("the ", "") == draft.lower().replace("the ", "")


def test_a_way_of_editing_that_cannot_be_had_is_refused():
    with pytest.raises(NlgError, match="can only rewrite"):
        Verbalizer.from_pretrained("realizer", edit="correct")
    with pytest.raises(NlgError, match="edit is one of auto, correct, rewrite"):
        Verbalizer.from_pretrained(edit="polish")


def test_the_editor_follows_a_wording(nlg):
    done = nlg("verbalize", EXAMPLES / "product.txt", "--wording", EXAMPLES / "wording.yaml", "--json")
    written = json.loads(done.stdout)
    assert "must be washed by hand" in written["facts"][3]["sentence"]
    assert "is on sale for £48" in written["text"]


def test_the_released_realizer_still_writes_its_text():
    """The text is version 0.1's with `fp32`. Several plans are a near tie, which `int8` rounds its own way."""
    triples = (EXAMPLES / "triples.txt").read_text()
    assert Verbalizer.from_pretrained("realizer", check=False, engine="fp32")(triples) == [
        "Skarvø Light is located in Port Amsel, Norway and has a height of 31 metres. "
        "Inês Dorr was the architect of the Skarvø Light, which was completed on 2 May 1894."
    ]
    (rounded,) = Verbalizer.from_pretrained("realizer", check=False)(triples)
    assert all(value in rounded for value in ("Skarvø Light", "Port Amsel", "Norway", "31 m", "Inês Dorr", "1894"))
    with pytest.raises(NlgError, match="cannot follow a wording"):
        Verbalizer.from_pretrained("realizer", wording=EXAMPLES / "wording.yaml")


@pytest.mark.parametrize(("task", "check"), [("editor", False), ("realizer", True)])
def test_a_model_that_writes_nonsense_falls_back_to_the_draft(tiny_triple_run, task, check):
    (written,) = Verbalizer.from_pretrained(tiny_triple_run(task), check=check).stream([LIGHT], [[[1], [0, 2]]])
    (draft,) = Verbalizer.from_pretrained(fast=True).stream([LIGHT], [[[1], [0, 2]]])
    assert written.step == "draft"
    assert (written.faithful, written.text.split(". ")[0]) == (True, draft.text.split(". ")[0])


def test_the_draft_needs_no_torch_and_warns_of_an_empty_value(python):
    program = "import sys; from nlg_recipes.cli import main\ntry: main()\nfinally: assert 'torch' not in sys.modules"
    sets = "Ola | deathPlace | null\nOla | birthPlace | Dunlow\n\nSiv | height | NaN\n"
    done = python("-c", program, "verbalize", "-", "--fast", "--json", stdin=sets, preload=())
    first, second = map(json.loads, done.stdout.splitlines())
    assert (first["text"], first["missing"], first["faithful"]) == ("Ola was born in Dunlow.", [0], True)
    assert first["facts"] == [
        {"verdict": "missing", "sentence": None},
        {"verdict": "stated", "sentence": first["text"]},
    ]
    assert (second["text"], second["paragraphs"]) == ("", [])
    assert "text 1 leaves out the empty triple 0: Ola | deathPlace | null" in done.stderr


def test_what_a_thing_is_opens_its_text():
    facts = [("Vela", "genre", "drama"), ("Vela", "director", "Ola"), ("Vela", "runtime", 90), ("Vela", "is a", "Film")]
    assert Verbalizer.from_pretrained(fast=True)([facts])[0].startswith("Vela is a film")
