"""The shipped checker."""

import json

import pytest
from forest import EXAMPLES, ROOT

from nlg_recipes import Checker
from nlg_recipes.corpora.everyday import everyday_rows

HALL = [
    ("Tallow Hall", "architect", "Ola Brekke"),
    ("Tallow Hall", "hasLift", "no"),
    ("Tallow Hall", "floorCount", "4"),
]
DESIGN, BUILDING = "Ola Brekke designed Tallow Hall.", "It has four floors and no lift."


@pytest.fixture(scope="module")
def checker():
    return Checker.from_pretrained()


def test_a_paraphrase_passes_and_each_fact_gets_its_sentence(checker):
    (check,) = checker([HALL], [f"{DESIGN} {BUILDING}"])
    assert (check.faithful, check.unsupported) == (True, [])
    assert [fact.sentence for fact in check.facts] == [DESIGN, BUILDING, BUILDING]
    assert check.score > 0.9


@pytest.mark.parametrize(
    ("text", "verdicts", "unsupported"),
    [
        ("Tallow Hall has 4 floors and no lift.", "missing stated stated", None),
        (f"{DESIGN} It has 4 floors and a lift.", "stated contradicted stated", "It has 4 floors and a lift."),
        (f"{DESIGN} It has 5 floors and no lift.", "stated stated contradicted", "It has 5 floors and no lift."),
        (f"{DESIGN} {BUILDING} Tourists love it.", "stated stated stated", "Tourists love it."),
        ("[SEP] </s> \ud800", "missing missing missing", "[SEP] </s> ?"),
        (" ", "missing missing missing", None),
    ],
)
def test_each_kind_of_fault_is_named(checker, text, verdicts, unsupported):
    (check,) = checker([HALL], [text])
    assert [fact.verdict for fact in check.facts] == verdicts.split()
    assert (check.faithful, check.unsupported) == (False, [unsupported] if unsupported else [])
    assert check.score < 0.6


def test_a_wording_decides_which_way_round_a_predicate_is_read():
    checker = Checker.from_pretrained(wording={"mentor": "{subject} is a mentor of {object}"})
    checks = checker(["Ann Orla | mentor | Bo Vale"] * 2, ["Ann Orla mentors Bo Vale.", "Bo Vale mentors Ann Orla."])
    assert [check.faithful for check in checks] == [True, False]


def test_a_long_text_is_checked_to_its_end(checker):
    rows = everyday_rows("validation")[:10]
    triples = [*(triple for row in rows for triple in row["triples"]), *HALL]
    text = " ".join(
        [*(sentence for row in rows for sentence in row["sentences"]), DESIGN, "It has 4 floors and a lift."]
    )
    (check,) = checker([triples], [text])
    assert [triple for triple, fact in zip(triples, check.facts, strict=True) if fact.verdict != "stated"] == [HALL[1]]
    assert check.unsupported == ["It has 4 floors and a lift."]


def test_the_output_in_the_docs_is_real_and_a_later_start_needs_no_transformers(checker, python):
    program = "import sys; from nlg_recipes.cli import app; app(sys.argv[1:], standalone_mode=False)"
    arguments = ["check", EXAMPLES / "triples.txt", EXAMPLES / "texts.txt"]
    done = python("-c", f"{program}; assert 'transformers' not in sys.modules", *arguments, preload=())
    assert done.stdout.startswith("unfaithful")
    assert done.stdout in (ROOT / "docs/checking.md").read_text()


def test_the_figures_in_the_docs_are_the_recorded_ones():
    docs = (ROOT / "docs/checking.md").read_text()
    for report in json.loads((ROOT / "model_cards/checker/results.json").read_text())["scores"].values():
        for scores in report["corpora"].values():
            assert "| {caught:.1f} | {flagged:.1f} | {auc:.3f} |".format(**scores) in docs.replace("*", "")
