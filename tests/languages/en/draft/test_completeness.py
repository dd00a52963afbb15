"""Whatever a fact is, its draft has its values. The examples are model-written."""

import csv
import json
import random
import re

from drafts import ENGLISH
from hypothesis import given
from hypothesis import strategies as st

from nlg_recipes.corpora.everyday import everyday_rows
from nlg_recipes.triples.facts import read_facts
from nlg_recipes.triples.triple import Triple


def test_every_draft_of_the_everyday_sets_has_its_values_and_passes_the_rules():
    for row in everyday_rows("validation"):
        facts = read_facts([Triple(*triple) for triple in row["triples"]], ENGLISH)
        passage = [[facts[index] for index in sentence] for sentence in row["plan"]]
        assert ENGLISH.changes(passage, " ".join(ENGLISH.draft(passage)), ()) == [], row["id"]


WORDS = "is has was not no of by to in per number count date can does a the first works made safe due _ - ( 7 % É"


@given(
    st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=4).map(" ".join)
    | st.text(min_size=1).filter(str.strip),
    st.sampled_from(["Oy", "no", "yes", "12", "1", "1984", "3 kg", "2001-02-03", "{subject}", "a b"]),
)
def test_any_predicate_gets_a_complete_clause(predicate, value):
    (fact,) = read_facts([Triple("Sx", predicate, value)], ENGLISH)
    clause = ENGLISH.clause(fact)
    assert "Sx" in clause
    assert fact.value.kind in ("yes", "no") or fact.object in clause


def test_real_predicates_get_complete_clauses(corpora):
    with (corpora / "schemaorg/properties.tsv").open() as file:
        names = [row["label"] for row in csv.DictReader(file, delimiter="\t")]
    triples = [Triple("Sx", name, value) for name in names for value in ("Oy", "12", "false", "2001-02-03")]
    for line in (corpora / "quintd-wikidata/inputs.jsonl").read_text().splitlines():
        triples += [Triple(*triple) for triple in json.loads(line)["triples"]]
    assert [fact.triple for fact in read_facts(triples, ENGLISH) if ENGLISH.lacks(fact, ENGLISH.clause(fact))] == []


def test_no_odd_predicate_or_value_crashes_the_rules():
    draw = random.Random(1)
    words = f"{WORDS}  non flag been had must allowed enabled eligible type auto- keep # (kg)".split(" ")
    objects = ["yes", "no", "0", "none", "1624", "a, b", ",", "a,  , b", "()", "the", "of", '"', "(x)", "."]
    for _ in range(1500):
        predicate = draw.choice(" _").join(draw.choices(words, k=draw.randint(1, 3))).strip() or "_"
        triple = Triple(draw.choice(["Ann Lee", "Desk 4", "the", "(x)", "."]), predicate, draw.choice(objects))
        (fact,) = read_facts([triple], ENGLISH)
        assert fact is None or ENGLISH.draft([[fact]])[0], triple


def test_no_predicate_gives_unbalanced_brackets():
    chance = random.Random(11)
    words = "Area weight staff founded by is has per in of sq ft m kg % $ USD/month 100 2023 max not , / ( ) [ ]"
    objects = ["12", "1", "4-6", "3 kg", "yes", "no", "2021-03-04", "Ann Lee", "needs repair", "none"]

    def some_words():
        return chance.choice(" _").join(chance.choices(words.split(), k=chance.randint(1, 3)))

    for _ in range(2000):
        shape = chance.choice(["{} ({})", "{}({})", "{} [{}] {}", "({}) {}", "{} ({}) ({})", "{} ({} ({}))", "{} {}"])
        triple = Triple("Unit 4", shape.format(some_words(), some_words(), some_words()), chance.choice(objects))
        if fact := ENGLISH.fact(triple):
            brackets = re.sub(r"[^()\[\]]", "", ENGLISH.clause(fact))
            while re.search(r"\(\)|\[\]", brackets):
                brackets = re.sub(r"\(\)|\[\]", "", brackets)
            assert not brackets, triple
