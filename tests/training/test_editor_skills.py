"""What an editor's checkpoint records of its data. The examples are model-written."""

from dataclasses import replace

import pytest

from nlg_recipes.checkpoint.settings import TripleSettings
from nlg_recipes.training.editor_skills import with_skills

NEW = TripleSettings("editor", "base", None, 4, 400)


def rows(count):
    triples, text = [["Ola", "club", "Sarn"], ["Ola", "age", "30"]], "Ola plays for Sarn. Ola is aged 30."
    return [{"id": str(n), "triples": triples, "references": [text], "plans": [[[0], [1]]]} for n in range(count)]


@pytest.mark.parametrize(("count", "phrasings"), [(7, {}), (8, {"age": [], "club": ["play"]})])
def test_a_predicate_is_familiar_after_eight_sets(count, phrasings):
    settings = with_skills(NEW, rows(count), None)
    assert (settings.familiar, settings.phrasings) == (list(phrasings), phrasings)


def test_going_on_keeps_the_starts_skills_and_they_are_saved(tmp_path):
    start = replace(NEW, familiar=["mentor"], phrasings={"mentor": ["train by"]}, copy_edits=True)
    with_skills(NEW, rows(8), start).save(tmp_path)
    settings = TripleSettings.load(tmp_path)
    assert settings.familiar == ["age", "club", "mentor"]
    assert settings.phrasings == {"age": [], "club": ["play"], "mentor": ["train by"]}
