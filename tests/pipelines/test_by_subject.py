"""Writing a passage subject by subject. The examples are model-written."""

import pytest

from nlg_recipes.languages import triple_language
from nlg_recipes.pipelines.by_subject import joined, subject_parts
from nlg_recipes.triples.facts import read_facts
from nlg_recipes.triples.triple import Triple

ENGLISH = triple_language()


def passage_of(*sentences):
    return [read_facts([Triple(*line.split(" | ")) for line in lines.split("; ")], ENGLISH) for lines in sentences]


def test_a_part_has_one_subject_and_ends_with_what_leads_on():
    passage = passage_of("A | x | 1", "A | maker | B; B | x | 2; A | y | 3", "B | y | 4", "B | z | 5")
    parts = [
        ([[fact.object for fact in sentence] for sentence in part.passage], part.goes_on)
        for part in subject_parts(passage, ())
    ]
    assert parts == [([["1"], ["3", "B"]], False), ([["2"]], True), ([["4"], ["5"]], False)]


def test_a_sentence_with_an_unfamiliar_predicate_is_a_part_of_its_own():
    passage = passage_of("Mill 2 | weight | 2 t", "Mill 2 | age | 3 years", "Mill 2 | cost | £4")
    parts = subject_parts(passage, ["weight", "age"])
    assert [len(part.passage) for part in parts] == [2, 1]
    texts = [" ".join(ENGLISH.draft(part.passage)) for part in parts]
    assert joined(parts, texts, ENGLISH) == "Mill 2 weighs 2 t. It is 3 years old. It costs £4."


@pytest.mark.parametrize(
    ("facts", "texts", "text"),
    [
        (
            "Ebb | author | Ola Brekke; Ola Brekke | birthPlace | Sarn",
            ["Ebb is by Ola Brekke.", "Ola Brekke was born in Sarn."],
            "Ebb is by Ola Brekke, who was born in Sarn.",
        ),
        (
            "Ebb | publisher | Amsel Inc.; Amsel Inc. | foundingYear | 1961",
            ["Ebb is published by Amsel Inc.", "Amsel Inc. was founded in 1961."],
            "Ebb is published by Amsel Inc., which was founded in 1961.",
        ),
        (
            "Hall | country | Orrinia; Orrinia | capital | Sarn",
            ["The Hall is in Orrinia.", "The capital of Orrinia is Sarn."],
            "The Hall is in Orrinia, whose capital is Sarn.",
        ),
        (
            "Ebb | author | Siv Holt; Ebb | author | Ola Brekke; Ola Brekke | birthPlace | Sarn",
            ["Ebb is by Siv Holt and Ola Brekke.", "Ola Brekke was born in Sarn."],
            "Ebb is by Siv Holt and Ola Brekke, and Ola Brekke was born in Sarn.",
        ),
        (
            "Ebb | owner | Mill 2; Mill 2 | size | 3",
            ["Mill 2 owns Ebb.", "The size of Mill 2 is 3."],
            "Mill 2 owns Ebb, and the size of Mill 2 is 3.",
        ),
        (
            "Ebb | owner | Mill 2; Mill 2 | size | 3; Mill 2 | age | 4",
            ["Ebb is owned by Mill 2.", "Mill 2 has a size of 3. It is aged 4."],
            "Ebb is owned by Mill 2. Mill 2 has a size of 3. It is aged 4.",
        ),
    ],
)
def test_a_relative_clause_joins_two_parts_only_where_it_cannot_be_misread(facts, texts, text):
    assert joined(subject_parts(passage_of(facts), ()), texts, ENGLISH) == text
