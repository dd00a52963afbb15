import csv
import json
import random
import re
from pathlib import Path

import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st

from nlg_recipes import InputError, read_entries
from nlg_recipes.languages.en.graph_words import EnglishGraphWords
from nlg_recipes.reading import scan_entries
from nlg_recipes.triples.descriptions import CONTEXT_TRIPLES
from nlg_recipes.triples.formats import documents, rdf
from nlg_recipes.triples.formats.json_sets import set_entry
from nlg_recipes.triples.formats.options import ReadOptions
from nlg_recipes.triples.sets import checked_sets

BUILDINGS = Path(__file__).parents[3] / "examples/buildings.ttl"
HALL = [
    "Tallow Hall | is a | concert hall",
    "Tallow Hall | architect | Ola Brekke",
    'Tallow Hall | height | "31.5"^^<http://dbpedia.org/datatype/metre>',
    "Tallow Hall | website | https://tallow-hall.example/visit",
    "Tallow Hall's address | street | 4 Mill Lane",
    "Tallow Hall's address | town | Dunlow",
    'Ola Brekke | birth date | "1861-05-02"^^xsd:date',
]
BRIDGE = [
    "Mill Bridge | is a | footbridge",
    "Mill Bridge | crosses | River Ansel",
    "Mill Bridge | material | oak",
    "Mill Bridge | material | wrought iron",
]
PREFIXES = """@prefix : <http://example.org/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix s: <https://schema.org/> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""


def sparql(variables, *rows):
    def term(value):
        return (
            {"type": "uri", "value": f"http://example.org/{value[1:]}"}
            if value[0] == ":"
            else {"type": "literal", "value": value}
        )

    bindings = [{key: term(value) for key, value in zip(variables.split(), row, strict=True) if value} for row in rows]
    return json.dumps({"head": {"vars": variables.split()}, "results": {"bindings": bindings}}, indent=1)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("syntax", ["turtle", "nt", "xml", "json-ld", None])
def test_every_syntax_and_a_graph_give_the_same_sets(read, syntax):
    graph = rdflib.Graph().parse(BUILDINGS)
    assert sorted(read(graph.serialize(format=syntax) if syntax else graph)) == [BRIDGE, HALL]


def test_sets_come_in_the_files_order_or_as_they_are_picked(read):
    assert read(BUILDINGS) == [HALL, BRIDGE]
    assert read(BUILDINGS, subject=["mill bridge", "ex:Ola_Brekke", "http://example.org/b17"]) == [
        BRIDGE,
        HALL[-1:],
        HALL,
    ]
    assert read(BUILDINGS, columns=["crosses", "ex:town"]) == [HALL[5:6], BRIDGE[1:2]]
    assert read(BUILDINGS, subject="b18", exclude="material") == [BRIDGE[:2]]
    assert next(read_entries(BUILDINGS, references="street")).texts == ["4 Mill Lane"]
    with pytest.raises(InputError, match="no subject 'Mill'; the graph has 'Tallow Hall', 'Ola Brekke', 'Mill Bridge'"):
        read(BUILDINGS, subject="Mill")


@pytest.mark.parametrize(
    ("turtle", "expected"),
    [
        (':a :p :b . :p rdfs:label "owner" . :b rdfs:label "B de"@de, "B fr"@fr .', [["a | owner | B de"]]),
        (
            ':a :motto "Vor"@de, "On"@en-GB ; s:name "Aa" ; rdfs:label "A" .',
            [["A | also known as | Aa", "A | motto | On"]],
        ),
        (":S%C3%A3o_Br%C3%A1s :hasISBNCode :McKay .", [["São Brás | has ISBN code | McKay"]]),
        (
            ':a :user "x_1" ; :ok "yes"^^xsd:boolean .',
            [['a | ok | "yes"^^xsd:boolean', 'a | user | "x_1"^^xsd:string']],
        ),
        (':a :note "<http://x.test/>" .', [['a | note | "<http://x.test/>"^^xsd:string']]),
        (
            ":a :mbox <mailto:a@x.test> ; :plan <http://x.test/a.pdf> .",
            [["a | mbox | a@x.test", "a | plan | http://x.test/a.pdf"]],
        ),
        (':a :author [ s:name "Ola" ; :age "40" ] .', [["a | author | Ola", "Ola | age | 40"]]),
        (':a :weight [ a s:QuantitativeValue ; s:value 2.5 ; s:unitCode "KGM" ] .', [["a | weight | 2.5 kg"]]),
        (
            ':a s:offers [ a s:Offer ; s:price "9" ], [ a s:Offer ; s:price "5" ] .',
            [["a's first offer | price | 5", "a's second offer | price | 9"]],
        ),
        (
            ':a :knows [ :age "9" ], :b . :b :knows [ :age "5" ] .',
            [
                [
                    *("a | knows | b", "a | knows | the second unnamed thing", "b | knows | the first unnamed thing"),
                    *("the second unnamed thing | age | 9", "the first unnamed thing | age | 5"),
                ]
            ],
        ),
        (
            ":a :p :b . :b :p :a ; :q :c . :c :r :d, :e, :f .",
            [["b | p | a", "b | q | c", "a | p | b", "c | r | d", "c | r | e", "c | r | f"]],
        ),
        (":a :p :c . :b :p :c . :c :q :d .", [["a | p | c", "c | q | d"], ["b | p | c", "c | q | d"]]),
        (":a a :Hall . :Hall a rdfs:Class ; rdfs:subClassOf :Building .", [["a | is a | hall"]]),
        (
            '[] s:givenName "Ola" ; s:familyName "Dorr" ; s:knows [ a s:Person ; :age "9" ] .',
            [["Ola Dorr | knows | the unnamed person", "the unnamed person | age | 9"]],
        ),
        (':a s:price 9.5 ; s:priceCurrency "EUR" .', [["a | price | 9.5 EUR"]]),
        (":a a <http://www.w3.org/2002/07/owl#NamedIndividual> ; :source :tarn .", [["a | source | tarn"]]),
        (':a rdfs:label "Hall" .', [["a | label | Hall"]]),
        (
            ':p1 s:givenName "Ola" ; s:familyName "Dorr" ; :knows :p2 . :p2 :hasName "Mira" .',
            [["Ola Dorr | knows | Mira"]],
        ),
        (':a s:alternateName "Aa" ; <http://www.w3.org/2002/07/owl#sameAs> :Q1 .', [["a | also known as | Aa"]]),
        (':a <http://www.wikidata.org/prop/direct/P31> :Q2 . :Q2 rdfs:label "hall" .', [["a | is a | hall"]]),
        (':a :mass "2"^^<http://qudt.org/vocab/unit/KiloGM> .', [["a | mass | 2 kg"]]),
        (':a :depth "2"^^:u7 . :u7 rdfs:label "fathom" .', [['a | depth | "2"(fathom)']]),
        (":a :p :b . [] a <http://www.w3.org/2002/07/owl#AllDifferent> ; :members (:a :b) .", [["a | p | b"]]),
    ],
)
def test_things_are_named_and_parted_into_sets(read, turtle, expected):
    assert read(PREFIXES + turtle) == expected


def test_a_long_chain_with_a_hub_is_told_whole_in_bounded_sets(read):
    chain = "".join(f"_:n{n} :next _:n{n + 1} ; :rank 'r{n}' ; :hub :hub .\n" for n in range(1500))
    sets = read(PREFIXES + chain + "".join(f":hub :p{n} 'v' .\n" for n in range(200)))
    told = [triple for triples in sets for triple in triples]
    assert {triple.split(" | ")[2] for triple in told if " | rank | " in triple} == {f"r{n}" for n in range(1500)}
    assert sorted(map(len, sets))[-2] <= CONTEXT_TRIPLES
    assert len(told) <= 4500 + 200


nodes = st.sampled_from(["ex:a", "ex:b", "_:x", "_:y", "_:z", "rdf:nil"])
predicates = st.sampled_from(
    ["ex:part", "ex:knows", "rdf:first", "rdf:rest", "rdf:type", "rdf:value", "rdfs:label", "rdf:_1"]
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.tuples(nodes, predicates, nodes | st.sampled_from(["Ola", "5"])), min_size=1, max_size=8))
def test_any_typed_set_keeps_its_size_and_loses_its_ids(triples):
    entry = set_entry(triples, 1, "set", 1, ReadOptions(EnglishGraphWords()))
    assert len(entry.triples) == len(triples)
    assert not any(":" in field for triple in entry.triples for field in triple)


@pytest.mark.parametrize(
    ("turtle", "expected"),
    [
        (':Hall :architect [ :firstName "Ola" ; :lastName "Brekke" ] .', "Hall | architect | Ola Brekke"),
        (':Hall :value ("oak") .', "Hall | value | oak"),
        (':Hall :area "+41.50"^^xsd:decimal .', 'Hall | area | "41.50"^^xsd:decimal'),
    ],
)
def test_a_value_in_parts_is_one_value(read, turtle, expected):
    assert read(PREFIXES + turtle) == [[expected]]


def test_the_order_of_statements_changes_no_set(read):
    lines = rdflib.Graph().parse(BUILDINGS).serialize(format="nt").splitlines()
    for seed in range(3):
        assert sorted(read("\n".join(random.Random(seed).sample(lines, len(lines))))) == [BRIDGE, HALL]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            "http://example.org/resource/Tallow_Hall | http://example.org/ontology/architect | http://x.test/Ola_Brekke",
            ["Tallow Hall | architect | Ola Brekke"],
        ),
        (
            "dbr:Port_Amsel | dbo:country | dbr:AC/DC\nmy:Hall | rdf:type | my:ConcertHall",
            ["Port Amsel | country | AC/DC", "Hall | is a | concert hall"],
        ),
        (
            "Hall | architect | _:b1\nHall | town | Dunlow\n_:b1 | name | Ola",
            ["Hall | architect | Ola", "Hall | town | Dunlow", "Hall | architect | Ola"],
        ),
        ("Hall | town | http://dbpedia.org/resource/Dunlow", ["Hall | town | Dunlow"]),
        ("<http://x.test/id/Hall> | architect | <http://x.test/id/Ola>", ["Hall | architect | Ola"]),
        ("dbr:Hall | foaf:homepage | <http://x.test/a_b>", ["Hall | homepage | http://x.test/a_b"]),
        ("App | image | nginx:latest\nApp | booking | https://x.test/a_b\nApp | opens | 10:30", None),
    ],
)
def test_typed_sets_get_names_and_keep_their_numbers(read, lines, expected):
    assert read(lines) == [expected or lines.splitlines()]


def test_a_programs_set_may_hold_rdflibs_terms(read):
    node, words = rdflib.BNode(), rdflib.Namespace("http://example.org/")
    triples = [(words.Tallow_Hall, words.architect, node), (node, rdflib.RDFS.label, rdflib.Literal("Ola"))]
    assert read(triples) == [["Tallow Hall | architect | Ola"] * 2]
    assert list(checked_sets([triples], EnglishGraphWords())) == [[("Tallow Hall", "architect", "Ola")] * 2]


def test_a_blank_in_an_id_loses_no_node(read):
    page = {"@id": "Tallow Hall", "@type": "Concert Hall", "town": {"@id": "Port Amsel"}}
    assert read(page) == [["Tallow Hall | is a | concert hall", "Tallow Hall | town | Port Amsel"]]


def test_schema_orgs_context_is_built_in(read):
    offer = {"@type": "Offer", "price": 9.5, "availability": "https://schema.org/InStock"}
    page = {
        "@context": "https://schema.org/",
        "@type": "Product",
        "name": "Tarn",
        "url": "https://x.test/t",
        "offers": offer,
    }
    expected = [
        *("Tarn | is a | product", "Tarn | url | https://x.test/t"),
        *("Tarn's offer | availability | in stock", "Tarn's offer | price | 9.5"),
    ]
    assert read(json.dumps(page, indent=1)) == read(page) == read([page]) == [expected]


@pytest.mark.parametrize(
    "context",
    [
        "terms.jsonld",
        ["https://schema.org", "terms.jsonld"],
        {"@import": "terms.jsonld"},
        {"p": {"@context": "terms.jsonld"}},
    ],
)
def test_any_other_context_is_refused_by_name(read, context):
    with pytest.raises(InputError, match=r"the context terms\.jsonld is not fetched"):
        read(json.dumps({"@id": "a", "q": {"@context": context, "p": {"r": 1}}}))


def test_a_querys_result_is_a_graph_or_a_table(read):
    assert read(sparql("s p o oLabel", (":a", ":p", ":Q1", "Ola"), (":b", ":q", "x", ""))) == [
        ["a | p | Ola"],
        ["b | q | x"],
    ]
    table = sparql("item itemLabel town townLabel", (":Q1", "Hall", ":Q2", "Dunlow"), (":Q1", "Hall", ":Q3", "Amsel"))
    assert read(table) == [["Hall | town | Dunlow", "Hall | town | Amsel"]]
    assert read(table, subject="?townLabel") == [["Dunlow | item | Hall"], ["Amsel | item | Hall"]]
    named = sparql("hall hallName hallDescription town townName", (":Q1", "Hall", "old", ":Q2", "Dunlow"))
    assert read(named) == [["Hall | description | old", "Hall | town | Dunlow"]]
    paired = sparql("town year people", (":a", "1990", "5"), (":a", "2000", "7"))
    assert read(paired) == [["a | year | 1990", "a | people | 5"], ["a | year | 2000", "a | people | 7"]]


def rdf_xml(entities):
    body = '<rdf:Description rdf:about="&ex;a"><p xmlns="&ex;">b</p></rdf:Description>'
    return f'<!DOCTYPE rdf:RDF [\n{entities}]>\n<rdf:RDF xmlns:rdf="{rdflib.RDF}">{body}</rdf:RDF>'


def test_an_entity_may_abbreviate_a_namespace(read):
    assert read(rdf_xml('<!ENTITY ex "http://example.org/">')) == [["a | p | b"]]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (PREFIXES + ":a :p no:b .", 3, 'broken Turtle: Prefix "no:" not bound'),
        (PREFIXES + ":a :p " + "[ :p " * 5000, None, "nested too deep"),
        (rdf_xml('<!ENTITY a "a"><!ENTITY ex "&a;&a;">'), 2, "declares an entity, ex,"),
        (rdf_xml('<!ENTITY ex "http://example.org/">')[:-4], 3, "broken RDF/XML"),
        (PREFIXES + ":g { :a :p :b }", 3, "TriG and RDF-star are not read"),
        ('<http://x.test/a> <http://x.test/p> "b" <http://x.test/g> .', None, "N-Quads are not read"),
        ('<?xml version="1.0"?>\n<sparql xmlns="http://www.w3.org/2005/sparql-results#"/>', None, "ask for JSON"),
        ("<!DOCTYPE html>\n<html></html>", None, "HTML is not read"),
        (sparql("p o", (":height", "3")), None, "no subject; select that too"),
        ('{"head": {}, "boolean": true}', None, "ASK query"),
        ('{"head": {}, "results": {"bindings": [{"a": 1}]}}', None, "expected"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_fault_has_its_line_and_its_cause(read, text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read(text)
    assert caught.value.line == line
    assert rdflib.NORMALIZE_LITERALS


def test_a_subject_past_a_limit_keeps_its_place(file):
    bad, good = scan_entries(file(PREFIXES + f":a :abstract '{'x' * 2001}' . :b :p :c ."))
    assert (str(bad).partition(", ")[2], good.id) == (
        "a: the value of 'abstract' is over 2,000 characters long",
        "http://example.org/b",
    )


@pytest.mark.parametrize(("module", "limit"), [(rdf, "MAX_STATEMENTS"), (documents, "MAX_DOCUMENT_BYTES")])
def test_a_graph_past_a_limit_is_refused(read, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 5)
    with pytest.raises(InputError, match=r"over .*; part it"):
        read(BUILDINGS)


def test_the_w3cs_files_read_as_their_expected_triples_do(corpora, read):
    def sets(path):
        try:
            return sorted(read(corpora / "w3c-rdf" / path))
        except InputError as error:
            assert (error.cause, len(rdflib.Graph().parse(corpora / "w3c-rdf" / path))) == ("no triples in it", 0)
            return []

    if not (index := corpora / "w3c-rdf/index.tsv").is_file():
        pytest.skip("the corpora have no w3c-rdf")
    for case in csv.DictReader(index.read_text().splitlines(), delimiter="\t"):
        found = sets(case["input"])
        assert found == sets(case["expected"] or case["input"]), case["name"]
        assert not re.search(r"(^|\| )(_:|<\w+:)", "\n".join(map("\n".join, found)), re.MULTILINE), case["name"]
