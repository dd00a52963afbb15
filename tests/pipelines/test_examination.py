"""How a text is cut into what the model reads."""

import pytest

from nlg_recipes.engines.checker import Reading
from nlg_recipes.languages import triple_language
from nlg_recipes.pipelines.examination import Examination
from nlg_recipes.triples.facts import read_facts
from nlg_recipes.triples.triple import Triple


def facts(triples):
    return read_facts((Triple(*triple) for triple in triples), triple_language())


def test_each_of_a_thousand_facts_is_read_with_its_sentence():
    triples = [
        (f"Pump P{n}", name, f"{n % 7 + 1} {unit}")
        for n in range(500)
        for name, unit in (("weight", "kg"), ("height", "m"))
    ]
    text = " ".join(f"Pump P{n} comes in at {n % 7 + 1} kg. In height it reaches {n % 7 + 1} m." for n in range(500))
    questions = Examination(facts(triples), text).questions
    assert all(len(read) < 800 and len(clauses) <= 8 for read, clauses in questions)
    read_with = {}
    for read, clauses in questions:
        for clause in clauses:
            read_with[clause] = f"{read_with.get(clause, '')} {read}"
    for n, (weight, height) in enumerate(zip(*[iter(map(triple_language().clause, facts(triples)))] * 2, strict=True)):
        first = f"Pump P{n} comes in at {n % 7 + 1} kg."
        assert first in read_with[weight]
        assert f"{first} In height it reaches {n % 7 + 1} m." in read_with[height]


def test_an_endless_sentence_is_read_whole_in_windows():
    words = [f"{first}{second}{third}x" for first in "bcdfghjklm" for second in "aeiouy" for third in "bcdfghjklmnp"]
    questions = Examination(facts([("Orla", "colour", "red")]), " ".join(words)).questions
    assert {word for read, _ in questions for word in read.lower().split()} == set(words)
    assert max(len(read) for read, _ in questions) < 700


def test_a_word_needs_support_from_only_one_group_of_facts():
    towns = [f"Town{letter}" for letter in "abcdefghijkl"]
    examination = Examination(facts(("Line", "stopsAt", town) for town in towns), f"Line calls at {' '.join(towns)}")
    readings = {
        (read, clauses): Reading(
            [[0.9, 0.1, 0.0]] * len(clauses),
            [9.0 * (word in towns and word not in str(clauses)) for word in read.split()],
        )
        for read, clauses in examination.questions
    }
    evidence = examination.evidence(readings)
    assert len(readings) == 2
    assert ([fact.stated for fact in evidence.facts], evidence.sentences[0][1]) == ([0.9] * 12, 1.0)


@pytest.mark.parametrize(
    ("fact", "text", "least", "most"),
    [
        ("maker | Vale Glassworks", "VALE GLASSWORKS turns out the orla lamp.", 0.9, 0.9),
        ("maker | Vale Glassworks", "Vale Ironworks turns out the Orla Lamp.", 0.2, 0.4),
        ("maker | Vale Glassworks", "Vale Glassworks turns out the Tarn Chair.", 0, 0.05),
        ("country | Netherlands", "The Orla Lamp is Dutch.", 0.9, 0.9),
        ("country | Norway", "The Orla Lamp is Norwegian.", 0.9, 0.9),
        ("state | CA", "The Orla Lamp is from California.", 0.9, 0.9),
        ("maker | Vale Corporation", "Vale turns out the Orla Lamp.", 0.9, 0.9),
        ("finish | very shiny", "The Orla Lamp gleams.", 0.9, 0.9),
    ],
)
def test_a_fact_is_doubted_as_far_as_its_proper_names_are_absent(fact, text, least, most):
    examination = Examination(facts([("Orla Lamp", *fact.split(" | "))]), text)
    (question,) = examination.questions
    (found,) = examination.evidence({question: Reading([[0.9, 0.1, 0.0]], [0.0] * len(text.split()))}).facts
    assert least <= round(found.stated, 3) <= most


def test_the_order_of_the_triples_and_the_case_and_spacing_of_the_text_change_no_question():
    given = facts([("Orla Lamp", "designer", "Bo Vale"), ("Bo Vale", "birthPlace", "St. Ives")])
    text = "Bo Vale (of St. Ives) drew the Orla Lamp. That is Vale's work."
    spaced = "bo vale ( of st. ives ) drew the orla lamp . that is vale 's work ."
    expected = Examination(given, text).questions
    assert expected[0][0] == text
    assert Examination(given[::-1], text.upper()).questions == Examination(given, spaced).questions == expected
