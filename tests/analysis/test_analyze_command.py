import json
from html.parser import HTMLParser
from pathlib import Path

import pytest
from typer.testing import CliRunner

from nlg_recipes.cli import app
from nlg_recipes.errors import NlgError

OUTPUT = "the lamp is lit .\ntoday we will mend two net .\nthe gull cry and the wave break\n"
GOLD = "the lamp is lit .\nwe 'll mend 2 nets today .\nthe gulls cry , and the waves break\n"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def classes(self, wanted):
        return [attributes["class"] for tag, attributes in self.elements if tag == wanted]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("hyp").write_text(OUTPUT)
    Path("ref").write_text(GOLD)


def analyze(*arguments):
    return CliRunner().invoke(app, ["analyze", *map(str, arguments)], catch_exceptions=False).stdout


def test_counts():
    result = json.loads(analyze("hyp", "ref", "--json"))
    assert (result["sentences"], result["exact"]) == (3, 1)
    assert {kind: (n["differences"], n["sentences"]) for kind, n in result["kinds"].items()} == {
        "order": (1, 1),
        "inflection": (3, 2),
        "contraction": (1, 1),
        "punctuation": (1, 1),
        "number_format": (1, 1),
        "missing": (0, 0),
        "added": (0, 0),
    }
    lines = analyze("hyp", "ref").splitlines()
    assert lines[2].split() == ["inflection", "3", "2"]
    assert lines[-1] == "1 of 3 sentences match exactly"


def test_the_report_marks_each_difference_and_stands_alone():
    analyze("hyp", "ref", "--out", "new/report.html")
    page = Page("new/report.html")
    assert [set(names.split()) for names in page.classes("article")] == [
        {"has-order", "has-inflection", "has-contraction", "has-number_format"},
        {"has-inflection", "has-punctuation"},
    ]
    assert page.classes("mark")[:4] == ["contraction", "number_format", "inflection", "order"]
    assert "we 'll mend 2 nets today ." in page.text
    assert "1 of 3 sentences match exactly" in page.text
    links = [value for _, found in page.elements for key, value in found.items() if key in ("src", "href")]
    assert links == ["#s2", "#s3"]


def test_users_text_stays_text():
    text = '<script>alert(1)</script> &amp; $style "><img src=x>'
    Path("a&lt;b").write_text(f"# sent_id = <u>\n# text = {text}\n")
    Path("ref").write_text("# sent_id = <u>\n# text = </dd><video> &amp;\n")
    analyze("a&lt;b", "ref", "--out", "report.html")
    page = Page("report.html")
    assert not {tag for tag, _ in page.elements} & {"script", "img", "video", "u"}
    assert all(piece in page.text for piece in (text, "</dd><video> &amp;", "<u>", "a&lt;b"))


def test_a_perfect_output():
    analyze("ref", "ref", "--out", "report.html")
    assert "No sentence differs." in Page("report.html").text


@pytest.mark.parametrize(("out", "message"), [("ref", "overwrite this input"), (".", "name of a file")])
def test_the_report_replaces_no_input_or_folder(out, message):
    with pytest.raises(NlgError, match=message):
        analyze("hyp", "ref", "--out", out)
    assert Path("ref").read_text() == GOLD


def test_a_real_shallow_output_differs_mostly_in_order(corpora):
    output = corpora / "sr20/outputs/adapt-T1-en_ewt-test.txt"
    result = json.loads(analyze(output, corpora / "ud-2.3/UD_English-EWT/en_ewt-ud-test.conllu", "--json"))
    counts = {kind: count["differences"] for kind, count in result["kinds"].items()}
    assert result["sentences"] == 2077
    assert max(counts, key=counts.get) == "order"
