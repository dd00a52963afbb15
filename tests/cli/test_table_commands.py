import csv
import datetime
import json
from pathlib import Path

import openpyxl
import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
GEAR = "Gear;;\nName;Weight (kg);Note\nTent;2,5;=1+1\n;3;x\n@Pot;-1;\n"


def test_a_table_comes_back_with_its_texts_and_its_bad_rows(nlg):
    arguments = ["--subject", "name", "--exclude", "note", "--skip-invalid", "--output", "-"]
    written = nlg("verbalize", "-", "--fast", *arguments, stdin=GEAR)
    header, tent, bad, pot = csv.reader(written.stdout.splitlines(), delimiter=";")
    assert header == ["Name", "Weight (kg)", "Note", "text"]
    assert (tent[:3], bad, pot[:3]) == (["Tent", "2,5", "'=1+1"], ["", "3", "x", ""], ["'@Pot", "-1", ""])
    assert "2.5 kg" in tent[3]
    assert "-1 kg" in pot[3]
    assert "<stdin>:4: the subject, 'Name', is empty" in written.stderr


def test_a_workbook_keeps_its_types_and_gains_no_formula(nlg, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Name", "Discount", "Release date"])
    book.active.append(["=Tent()", 0.15, datetime.datetime(2024, 3, 18)])
    book.active["A2"].data_type, book.active["B2"].number_format = "s", "0%"
    book.save(tmp_path / "in.xlsx")
    nlg("verbalize", tmp_path / "in.xlsx", "--fast", "--subject", "name", "--output", tmp_path / "out.xlsx")
    *cells, text = openpyxl.load_workbook(tmp_path / "out.xlsx").active[2]
    assert [cell.value for cell in cells] == ["=Tent()", 0.15, datetime.datetime(2024, 3, 18)]
    assert (cells[0].data_type, cells[1].number_format, text.data_type) == ("s", "0%", "s")
    assert "15%" in text.value
    assert "18 March 2024" in text.value


@pytest.mark.parametrize(
    ("output", "more", "message"),
    [
        ("out.xlsx", [], "gear.csv:4: the subject, 'Name', is empty"),
        ("out.ods", [], "written as .csv, .tsv or .xlsx"),
        ("gear.csv", [], "is the input"),
        ("out.csv", ["--text-column", "note"], "has a column 'note' already"),
    ],
)
def test_a_fault_leaves_no_file_and_spares_the_input(nlg, tmp_path, output, more, message):
    (gear := tmp_path / "gear.csv").write_text(GEAR)
    failed = nlg("verbalize", gear, "--fast", "--subject", "name", "--output", tmp_path / output, *more, check=False)
    [line] = failed.stderr.splitlines()
    assert failed.returncode == 1
    assert message in line
    assert (list(tmp_path.iterdir()), gear.read_text()) == ([gear], GEAR)


def test_a_graphs_plan_is_shown_with_its_triples_and_followed(nlg):
    arguments = [EXAMPLES / "buildings.ttl", "--fast", "--subject", "Mill Bridge", "--exclude", "material"]
    line = json.loads(nlg("plan", *arguments, "--show-triples").stdout)
    assert line["triples"] == [["Mill Bridge", "is a", "footbridge"], ["Mill Bridge", "crosses", "River Ansel"]]
    text = nlg("verbalize", *arguments, "--plans", "-", stdin=json.dumps({**line, "plan": [[1], [0]]})).stdout
    first, second = text.split(". ")
    assert ("River Ansel" in first, "footbridge" in second) == (True, True)
