"""What a copy edit may do to a drafted sentence."""

import pytest

from nlg_recipes.languages import triple_language
from nlg_recipes.triples.facts import read_facts
from nlg_recipes.triples.triple import Triple

ENGLISH = triple_language()
NUMBERED, KIND = "puts an article before a numbered thing", "puts an article before the name of a kind"


def overreach(triples, drafted, text):
    facts = read_facts([Triple(*triple.split(" | ")) for triple in triples.split("; ")], ENGLISH)
    return ENGLISH.overreach(facts, drafted, text)


@pytest.mark.parametrize(
    ("triples", "drafted", "text"),
    [
        ("kiln | fuel | gas", "Kiln has a fuel of gas.", "The kiln's fuel is gas."),
        ("Petrel 40 | age | 3", "Petrel 40 is aged 3.", "The Petrel 40 is aged 3."),
        ("Cellar 2 | damp | yes", "Cellar 2 has a damp.", "Cellar 2 is damp."),
        ("Lease 4 | renewable | no", "Lease 4 has no renewable.", "Lease 4 is not renewable."),
        ("Ola | grandchildren | 11", "Ola has a grandchildren of 11.", "Ola has 11 grandchildren."),
        ("Bar | contains | oats, soy", "Bar contains oats, soy.", "Bar contains oats and soy."),
        ("Ola | grade | A", "A grade of Ola is A.", "The grade of Ola is A."),
        ("Mill | rebuilt | 1901", "Mill is rebuilt in 1901.", "Mill was rebuilt in 1901."),
        (
            "Ola | knows | Siv; Siv | livesIn | Oslo",
            "Ola knows Siv, and Siv lives in Oslo.",
            "Ola knows Siv, who lives in Oslo.",
        ),
        (
            "Van | age | 3; Van | make | Torv",
            "Van is aged 3, and the make of Van is Torv.",
            "Van is aged 3, and its make is Torv.",
        ),
    ],
)
def test_grammar_may_be_mended(triples, drafted, text):
    assert overreach(triples, drafted, drafted) == overreach(triples, drafted, text) == []


@pytest.mark.parametrize(
    ("triples", "drafted", "text", "fault"),
    [
        (
            "Flat | rent | 9; Flat | tenant | Siv",
            "Flat has a rent of 9, its tenant is Siv.",
            "Flat has a rent of 9 and its tenant is Siv.",
            "only changes how clauses are joined",
        ),
        ("Van 27 | make | Torv", "Van 27 has the make Torv.", "The Van 27 has the make Torv.", NUMBERED),
        ("CNC Lathe 4 | age | 3", "CNC Lathe 4 is aged 3.", "The CNC Lathe 4 is aged 3.", NUMBERED),
        ("Pitch | surface | turf", "The surface of Pitch is turf.", "The surface of Pitch is a turf.", KIND),
        ("Ola | role | Lead Cook", "Ola's role is Lead Cook.", "Ola's role is the Lead Cook.", KIND),
        ("Elan | body style | coupe", "Elan's body style is coupe.", "Elan's body style is a coupe.", KIND),
        (
            "Ola | knows | Siv; Siv | livesIn | Oslo",
            "Ola knows Siv, who lives in Oslo.",
            "Ola knows Siv who lives in Oslo.",
            "loses the comma before a relative clause",
        ),
        ("Ola | owes | Siv", "Ola owes Siv.", "Siv owes Ola.", "changes or moves a value"),
        ("Ola | blood | O-", "The blood of Ola is O-.", "The blood of Ola is O.", "changes or moves a value"),
        ("Fund | fee | 2", "Fund has a fee of 2.", "Fund has a fee of 2.5.", "changes or moves a value"),
        ("Fund | fee | 2", "Fund has a fee of 2.", "Fund has a fee of 2%.", "adds %"),
        ("Lot 5 | product | bolts", "The product of Lot 5 is bolts.", "Lot 5 produces bolts.", "adds produces"),
        ("Pie | mayContain | soy", "Pie may contain soy.", "Pie contains soy.", "loses may"),
        ("Van | insured | no", "Van is not insured.", "Van is insured.", "loses not"),
        ("Box | sentTo | Oslo", "Box was sent to Oslo.", "Box was sent from Oslo.", "adds from"),
        ("Box | soldTo | Siv", "Box was sold to Siv.", "Box sold Siv.", "loses to"),
        ("Ola | trainedBy | Siv", "Ola is trained by Siv.", "Ola trained Siv.", "loses by"),
        ("Loan | matures | 2999", "Loan matures in 2999.", "Loan matured in 2999.", "puts a fact in the past"),
        ("Hall | owner | Siv", "The owner of Hall is Siv.", "The owner of Hall was Siv.", "puts a fact in the past"),
        ("Job | blockedBy | Siv", "Job is blocked by Siv.", "Job was blocked by Siv.", "puts a fact in the past"),
        ("Van | insured | yes", "Van is insured.", "Van was insured.", "puts a fact in the past"),
        ("Bug | affects | Shop", "Bug affects Shop.", "Bug affected Shop.", "puts a fact in the past"),
        (
            "Case | filed | 2001; Case | outcome | settled",
            "Case was filed in 2001, and its outcome is settled.",
            "Case was filed in 2001, and its outcome was settled.",
            "puts a fact in the past",
        ),
        (
            "Desk | width | 2 m; Desk | depth | 1 m",
            "Desk has a width of 2 m and a depth of 1 m.",
            "Desk has a width of 2 m and has a depth of 1 m.",
            "repeats a shared verb",
        ),
        (
            "Lab | basedIn | Waco, Texas; Lab | rooms | 3",
            "Lab is based in Waco, Texas, and has 3 rooms.",
            "The Lab is based in Waco, Texas and has 3 rooms.",
            "loses a closing comma",
        ),
        ("Rex | breed | pug", "The breed of Rex is pug.", "The breed of Rex is the pug.", "makes one thing of a class"),
        ("Rex | breed | pug", 'The breed of Rex is "pug".', "The breed of Rex is the pug.", "loses quotation marks"),
        (
            "Desk | width | 2 m; Desk | depth | 1 m",
            "Desk has a width of 2 m and a depth of 1 m.",
            "Desk has a depth of 2 m and a width of 1 m.",
            "moves depth",
        ),
        (
            "Van | paid | yes; Van | insured | no",
            "Van is paid and is not insured.",
            "Van is not paid and is insured.",
            "moves a negation",
        ),
        (
            "Bug | affects | Shop; Bug | fixed | no",
            "Bug affects Shop and is not fixed.",
            "Bug affects Shop, which is not fixed.",
            "adds a relative clause",
        ),
        (
            "Bug | affects | Shop; Bug | fixed | no",
            "Bug affects Shop and is not fixed.",
            "Bug affects Shop that is not fixed.",
            "adds a relative clause",
        ),
        (
            "Yard | docks | 14; Yard | capacity | 90 t",
            "Yard has 14 docks and a capacity of 90 t.",
            "Yard has 14 docks with a capacity of 90 t.",
            "ties one fact to another",
        ),
        (
            "Inn | chef | Siv; Siv | age | 40",
            "The chef of Inn is Siv, who is aged 40.",
            "The chef of Inn is Siv and is aged 40.",
            "may give a fact to another subject",
        ),
    ],
)
def test_the_meaning_may_not(triples, drafted, text, fault):
    assert fault in overreach(triples, drafted, text)


@pytest.mark.parametrize(
    ("text", "is_so"),
    [
        ("The kiln has a flue.", True),
        ("Kiln has a flue.", False),
        ("The kiln has the flue.", False),
        ("The kiln had a flue.", False),
    ],
)
def test_added_articles_are_told_from_other_edits(text, is_so):
    assert ENGLISH.only_adds_articles("Kiln has a flue.", text) == is_so


def test_a_name_that_gains_an_article_has_it_in_every_sentence():
    facts = read_facts([Triple("Dun Hoard", "finder", "Siv"), Triple("Siv", "age", "40")], ENGLISH)
    drafted = ["Dun Hoard is old.", "The finder of Dun Hoard is Siv.", "Siv works for Dun Hoard Tours."]
    edited = ["The Dun Hoard is old.", *drafted[1:]]
    assert ENGLISH.with_same_articles(facts, drafted, edited) == [
        edited[0],
        "The finder of the Dun Hoard is Siv.",
        drafted[2],
    ]


@pytest.mark.parametrize(
    ("triples", "drafted", "old", "new", "fault"),
    [
        ("Cart | orderTotal | $8", "Cart has an order total of $8.", "an order total", "a total order", "reorders"),
        ("Loan | currency | USD", "The currency of Loan is USD.", "USD", "the USD", "puts an article"),
        ("Loan | paidIn | CHF", "Loan is paid in CHF.", "CHF", "the CHF", "puts an article"),
        ("Box | bay | B-12", "The bay of Box is B-12.", "B-12", "the B-12", "puts an article"),
        ("Pass | expiry | 2020-01-02", "The expiry date of Pass is 2 January 2020.", " is ", " was ", "puts a fact"),
    ],
)
def test_a_term_a_code_and_a_deadline_stay_as_drafted(triples, drafted, old, new, fault):
    assert any(found.startswith(fault) for found in overreach(triples, drafted, drafted.replace(old, new)))


def test_an_acronym_that_is_a_name_may_gain_its_article():
    assert overreach("Ward | runBy | NHS", "Ward is run by NHS.", "Ward is run by the NHS.") == []
