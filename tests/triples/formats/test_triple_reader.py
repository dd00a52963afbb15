import csv
import gzip
import io
import json
import subprocess
import sys
import unicodedata

import pytest
from facts import FERRY, LIGHT, LIGHT_TEXT, benchmark_xml, entry_xml
from hypothesis import given
from hypothesis import strategies as st

from nlg_recipes.errors import InputError
from nlg_recipes.languages.en.graph_words import EnglishGraphWords
from nlg_recipes.reading import read_entries, scan_entries
from nlg_recipes.triples.fields import MAX_TRIPLES
from nlg_recipes.triples.formats.webnlg_xml import scan_xml
from nlg_recipes.triples.triple import Triple


def table(sets, delimiter):
    text = io.StringIO()
    rows = [[number, *triple] for number, triples in enumerate(sets, 1) for triple in triples]
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(
        [["ID", "Subject", "PREDICATE", "object"], *rows]
    )
    return text.getvalue()


FORMATS = {
    "xml": lambda sets: benchmark_xml(*(entry_xml(number, triples) for number, triples in enumerate(sets, 1))),
    "json": lambda sets: "".join(json.dumps({"triples": one}, ensure_ascii=False) + "\n" for one in sets),
    "json array": lambda sets: json.dumps([{"triples": triples} for triples in sets], indent=1),
    "bars": lambda sets: "\n".join("".join(" | ".join(triple) + "\n" for triple in triples) for triples in sets),
    "csv": lambda sets: table(sets, ","),
    "semicolons": lambda sets: "Facts of the coast;;;\n" + table(sets, ";"),
    "tsv": lambda sets: (
        "id\tsubject\tpredicate\tobject\n"
        + "".join("\t".join([str(n), *triple]) + "\n" for n, triples in enumerate(sets, 1) for triple in triples)
    ),
}
SAVED_AS = {
    "plain": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "untidy": lambda text: ("\n\n" + text.replace("\n", "  \r\n").rstrip()).encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "nfd": lambda text: unicodedata.normalize("NFD", text).encode(),
}


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_sets_however_it_is_saved(file, name, saved_as):
    entries = read_entries(file(SAVED_AS[saved_as](FORMATS[name]([LIGHT, FERRY]))))
    assert [(entry.id, entry.triples) for entry in entries] == [("1", LIGHT), ("2", FERRY)]


words = st.text("aZ9ãŁ&<>,;'{}/", max_size=6).map("x{}".format)
objects = st.tuples(words, st.sampled_from(["", " | y", "|y", ' "y"', " </s>"])).map("".join)
sets = st.lists(st.lists(st.builds(Triple, words, words, objects), min_size=1, max_size=4), min_size=1, max_size=3)


@given(sets, st.sampled_from(sorted(FORMATS)))
def test_any_values_come_back_as_they_were_written(file, sets, name):
    assert [list(entry.triples) for entry in read_entries(file(FORMATS[name](sets)))] == sets


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a|p|b", [["apb"]]),
        ("a\tp\tb\na\tp\tb", [["apb", "apb"]]),
        ("Subject | Predicate | Object\na | p | b\n\nc | q | d", [["apb"], ["cqd"]]),
        ("object,note,subject,predicate\nb,,a,p\n,,,\nd,,c,q", [["apb"], ["cqd"]]),
        ("id,subject,predicate,object\n7,a,p,b\n2,c,q,d\n\n7,e,r,f\n,g,s,h", [["apb", "erf", "gsh"], ["cqd"]]),
        ('subject,predicate,object\na,p,"b\nc"', [["apb c"]]),
        ('{"triples": [{"Subject": "a", "predicate": "p", "object": 1.50}, "c | q | d"]}', [["ap1.50", "cqd"]]),
        ('"a | b" | p | c', [['"a | b"pc']]),
        ("subject\tproperty\tobject\na\tp\tb", [["apb"]]),
        ("s,p,o\na,p,b", [["apb"]]),
        ("#1 Hit | p | b", [["#1 Hitpb"]]),
        ("Product | 2020 | 5\nHall | 2021 | 6", [["Product20205", "Hall20216"]]),
        ('{"sets": [{"triples": [["a", "p", "b"]]}, {"triples": [["c", "q", "d"]]}]}', [["apb"], ["cqd"]]),
        ("s | p | o", [["spo"]]),
        ("Report,,\nBy me,,\nDate,2024,\n,,\nNotes,,\n,,\nsubject,predicate,object\na,p,b", [["apb"]]),
        ("| subject | predicate | object |\n| --- | :-: | --- |\n| a | p | b \\| c |", [["apb | c"]]),
        ("id,subject,predicate,object\n1,a,p,b\nid,subject,predicate,object\n1,c,q,d", [["apb", "cqd"]]),
        ("a | p | b\nsubject | predicate | object\nc | q | d", [["apb", "cqd"]]),
        ("set_id,subject,predicate,object\n1,a,p,b\n2,c,q,d", [["apb"], ["cqd"]]),
        ("# Facts\na | p | b\n# a | q | c\n#1 Hit | r | d", [["apb", "#1 Hitrd"]]),
        ("a | p | b |\n| c | q | d |", [["apb", "cqd"]]),
        ('subject\tpredicate\tobject\na\tp\t"x ""y"" z"\na\tq\t"31"(m)\na\tr\t', [['apx "y" z', 'aq"31"(m)', "ar"]]),
        ('subject,predicate,object\na,p,12" pipe\na,q,"Bear" Brekke', [['ap12" pipe', 'aq"Bear" Brekke']]),
        ("subject;predicate;object\na;p;2,5", [["ap2.5"]]),
        ('[{"triples": [["a", "p", "b"]]}, {"triples": [["c", "q", "d"]]}]', [["apb"], ["cqd"]]),
        ('[[["a", "p", "b"]], [["c", "q", "d"]]]', [["apb"], ["cqd"]]),
        ('[["a", "p", "b"], ["c", "q", "d"]]', [["apb", "cqd"]]),
        ('{\n"triples": [\n["a", "p", "b"]\n]}\n{\n"triples": ["c | q | d"]}', [["apb"], ["cqd"]]),
        ('{"triples": [["a", "p", true], ["a", "q", null], ["a", "r", NaN]]}', [["aptrue", "aq", "ar"]]),
        ("a | p |\na | q | b", [["ap", "aqb"]]),
        (
            "<entry><modifiedtripleset><otriple>a | p | b <i>c</i> d</otriple></modifiedtripleset></entry>",
            [["apb c d"]],
        ),
        ("<urn:a> | p | b", [["apb"]]),
    ],
)
def test_other_layouts(file, text, expected):
    assert [["".join(triple) for triple in entry.triples] for entry in read_entries(file(text))] == expected


def test_absent_and_empty_references_are_no_texts(file):
    xml = benchmark_xml(entry_xml("Id1", LIGHT, ["", LIGHT_TEXT]), entry_xml("Id2", FERRY))
    assert [entry.texts for entry in read_entries(file(xml))] == [[LIGHT_TEXT], []]


@pytest.mark.parametrize(
    ("triple", "plain"),
    [
        (("Port_Amsel", "leaderName", '"Inês Dorr"@en'), ("Port Amsel", "leader name", "Inês Dorr")),
        (("a", "birth_date", '"1894-05-02"^^xsd:date'), ("a", "birth date", "1894-05-02")),
        (("a", "ISBNNumber", '"41.0"(metres)'), ("a", "isbn number", "41.0 (metres)")),
        (("a", "1stRunwayLength", "12^^<http://x.test/int>"), ("a", "1st runway length", "12")),
        (("a", "website", "https://x.test/a_b"), ("a", "website", "https://x.test/a_b")),
    ],
)
def test_rdf_spellings_become_ordinary_words(triple, plain):
    assert Triple(*triple).plain() == plain


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("\n \n", None, "no triples"),
        ("subject,predicate,object\n", None, "no triples"),
        (benchmark_xml(), None, "no triples"),
        ("a | p | b\na | p", 2, "this has 2"),
        ('"" | p | b', 1, "the subject is empty"),
        ("a | p | " + "b" * 2001, 1, "over 2,000 characters"),
        ("a | p | b\n" * (MAX_TRIPLES + 1), MAX_TRIPLES + 1, "over 1,000 triples"),
        ('{"triples": [["a", "p", "b"]]}\n{"triples": [["a"', 2, "broken JSON"),
        ("a | p | b, c\nbad, line\nbad, line", 2, "this has 1"),
        ('{"facts": 1}\n{"triples": [["a", "p", "b"]]}', 1, "expected"),
        ('{"triples": []}', 1, "no triple"),
        ('{"triples": [["a", "p", []]]}', 1, "three texts or numbers"),
        ('{"triples": [["a", "p", "\\ud800"]]}', 1, "no character"),
        ('{"triples": 1}', 1, "expected"),
        ('{"facts": 1}', 1, "--subject. The columns are 'facts'"),
        ("[" * 100_000, 1, "broken JSON"),
        ("subject,predicate,object\na,p,b,c", 2, "4 columns"),
        ('subject,predicate,object\na,p,"b\nc,q,d', 2, "never closed"),
        ('subject,predicate,object\na,p,"b\nc,q,d\ne,r,"f g"\nh,s,i', 2, "never closed"),
        ('subject,predicate,object\na,p,"b\nc,q,12"', 2, "never closed"),
        ('[\n{"triples": [["a", "p", "b"]]},\n{"triples": [["a" "p"]]}\n]', 3, "broken JSON"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", None, "save it as .xlsx"),
        (b"PK\x03\x04cut", None, "damaged"),
        ("\n" + benchmark_xml(entry_xml("Id1", LIGHT)).replace("&amp;", "&"), 8, "broken XML"),
        (benchmark_xml(entry_xml("Id1", [("a", "b")])), 5, "this has 2"),
        ('<!DOCTYPE b [\n<!ENTITY a "aaaa">]>\n<benchmark>&a;</benchmark>', 2, "declares an entity"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_fault_has_its_line_and_its_cause(file, text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        list(read_entries(file(text)))
    assert caught.value.line == line


@pytest.mark.parametrize("name", FORMATS)
def test_a_bad_set_keeps_its_place_among_the_good_ones(file, name):
    first, bad, last = scan_entries(file(FORMATS[name]([LIGHT, [("a", "_", "b")], FERRY])))
    assert (first.triples, type(bad), last.triples) == (LIGHT, InputError, FERRY)


def test_references_keep_their_markup_and_any_tag_for_english(file):
    texts = '<lex lang="EN">One <i>two</i>.</lex><lex lang="en-GB">Three.</lex><lex lang="ru">Четыре.</lex>'
    [entry] = read_entries(file(f"<entry><mtriple>a | p | b</mtriple>{texts}</entry>"))
    assert entry.texts == ["One two.", "Three."]


def test_an_xml_entry_is_refused_at_its_first_triple_too_many_and_the_next_is_read():
    lines = enumerate(benchmark_xml(entry_xml(1, FERRY * 3000), entry_xml(2, FERRY)).splitlines(), 1)
    taken = []
    items = scan_xml((taken.append(line) or line for line in lines), "facts", EnglishGraphWords())
    assert next(items).line == len(taken) == 4 + MAX_TRIPLES + 1
    assert [entry.triples for entry in items] == [FERRY]


def test_a_table_of_triples_gives_references_and_names_the_columns_that_it_leaves(file, caplog):
    text = "id,subject,predicate,object,text,note\n1,a,p,b,One.,x\n1,a,q,c,One.,\n1,a,r,d,Two.,"
    assert [entry.texts for entry in read_entries(file(text), references="text")] == [["One.", "Two."]]
    assert "not read: 'note'" in caplog.text


def test_an_option_that_a_format_has_no_use_for_is_refused(file):
    with pytest.raises(InputError, match="--exclude does not apply to lines of triples"):
        list(read_entries(file("a | p | b"), exclude="p"))


def test_plain_formats_import_no_heavy_library(file):
    code = "import sys, nlg_recipes as n; list(n.read_entries(sys.argv[1], subject='a')); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code, file("a,b\nc,d")], capture_output=True, text=True, check=True)
    assert not {"rdflib", "openpyxl", "pandas", "datasets"} & set(run.stdout.split())
