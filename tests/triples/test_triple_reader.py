import csv
import gzip
import io
import json
import unicodedata

import pytest
from facts import FERRY, LIGHT, LIGHT_TEXT, benchmark_xml, entry_xml
from hypothesis import given
from hypothesis import strategies as st

from nlg_recipes.errors import InputError
from nlg_recipes.triples.fields import MAX_TRIPLES
from nlg_recipes.triples.formats.reader import read_entries, scan_entries
from nlg_recipes.triples.triple import Triple


def table(sets, delimiter):
    text = io.StringIO()
    rows = [[number, *triple] for number, triples in enumerate(sets, 1) for triple in triples]
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(
        [["ID", "Subject", "PREDICATE", "object"], *rows]
    )
    return text.getvalue()


FORMATS = {
    "xml": lambda sets: benchmark_xml(*(entry_xml(number, own) for number, own in enumerate(sets, 1))),
    "json": lambda sets: "".join(json.dumps({"triples": own}, ensure_ascii=False) + "\n" for own in sets),
    "bars": lambda sets: "\n".join("".join(" | ".join(triple) + "\n" for triple in own) for own in sets),
    "csv": lambda sets: table(sets, ","),
    "semicolons": lambda sets: "Facts of the coast;;;\n" + table(sets, ";"),
    "tsv": lambda sets: (
        "id\tsubject\tpredicate\tobject\n"
        + "".join("\t".join([str(n), *triple]) + "\n" for n, own in enumerate(sets, 1) for triple in own)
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


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    def write(content):
        path = tmp_path_factory.getbasetemp() / "facts"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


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
        ('{"triples": []}', 1, "no triple"),
        ('{"triples": [["a", "p", []]]}', 1, "three texts or numbers"),
        ('{"triples": [["a", "p", "\\ud800"]]}', 1, "no character"),
        ('{"triples": 1}', 1, "expected"),
        ('{"facts": 1}', 1, "--subject. The columns are 'facts'"),
        ("[" * 100_000, 1, "broken JSON"),
        ("subject,predicate,object\na,p,b,c", 2, "4 columns"),
        ('subject,predicate,object\na,p,"b\nc,q,d', 2, "never closed"),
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
