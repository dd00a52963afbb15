import datetime
import gzip
import io
import json
import re
from itertools import count
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pytest

from nlg_recipes import InputError, read_entries
from nlg_recipes.reading import scan_entries
from nlg_recipes.triples.formats.table import SAMPLE_ROWS

GEAR = [["Tent | Weight | 2.5 kg", "Tent | Poles | 4"], ["Kettle | Weight | 1250.75 kg"]]
RECORDS = [
    {"Name": "Tent", "Weight (kg)": 2.5, "Poles": 4.0},
    {"Name": "Kettle", "Weight (kg)": 1250.75, "Poles": None},
]


def workbook(*rows, change=lambda sheet: None):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    "source",
    [
        "Name,Weight (kg),Poles\nTent,2.5,4\nKettle,1250.75,",
        "sep=;\nGear, all of it;;\n;;\nName;Weight (kg);Poles\nTent;2,5;4\n;;\nKettle;1.250,75;\n",
        'NAME\tWeight [kg]\tPoles\n"Tent"\t2.5\t4\nname\tweight [kg]\tpoles\n# in stock\nKettle\t1250.75\t',
        ',name,Weight_kg,Poles\n0,Tent,"2,5",4\n1,Kettle,"1 250,75",',
        "| Name | Weight (kg) | Poles |\n|---|--:|---|\n| Tent | 2.5 kg | 4 |\n| Kettle | 1250.75 | |",
        "```csv\nName,Weight,Poles\n,kg,\nTent,2.5,4\nKettle,1250.75,\n```",
        "// exported\n" + json.dumps(RECORDS, indent=1),
        "\n".join(map(json.dumps, RECORDS)),
        workbook(["Gear"], [], list(RECORDS[0]), *(list(record.values()) for record in RECORDS)),
        RECORDS,
        pd.read_csv(io.StringIO(pd.DataFrame(RECORDS).to_csv())),
        {key: [record[key] for record in RECORDS] for key in RECORDS[0]},
        pd.DataFrame([RECORDS[0], {}, RECORDS[1]]),
        pd.DataFrame(RECORDS).convert_dtypes().set_index("Name"),
        pd.DataFrame(RECORDS).to_dict(),
        pd.DataFrame(RECORDS).to_json(),
        pd.DataFrame(RECORDS).to_json(orient="split"),
        pd.DataFrame(RECORDS).to_json(orient="index"),
        pd.DataFrame(RECORDS).to_json(orient="table", index=False),
        pd.DataFrame(RECORDS).to_csv(index=False),
        json.dumps({key: [record[key] for record in RECORDS] for key in RECORDS[0]}),
        json.dumps({"count": 2, "errors": [], "data": {"gear": RECORDS}}, indent=1),
        "\n".join(json.dumps({"page": 1, "results": [record]}) for record in RECORDS),
        [list(RECORDS[0]), *(list(record.values()) for record in RECORDS)],
        pa.Table.from_pylist(RECORDS),
        " Name | Weight (kg) | Poles\n------+-----+---\n Tent | 2.5 | 4\n Kettle | 1250.75 |\n(2 rows)",
        "+--+--+--+\n|Name|Weight (kg)|Poles|\n+--+--+--+\n|Tent|2.5|4|\n|Kettle|1250.75| |\n+--+--+--+",
        "# Gear\n\n|**Name**|Weight (KG)|Poles|\n|-|-|-|\n|[Tent](t.md)|`2.5`|*4*|\n|Kettle|1250.75| |\nEnd.",
        '?Name\t?Weight_kg\t?Poles\nTent\t2.5\t="4"\nKettle\t1250.75\t#DIV/0!',
    ],
    ids=count(),
)
def test_a_row_is_a_set_however_the_table_is_kept(read, source):
    assert read(source, subject="name") == GEAR


def test_a_frames_rows_are_read_one_by_one(read):
    frame = pd.DataFrame({"name": ["Tent", "Tarp"], "poles": [4, 2]})
    expected = [["Tent | poles | 4"], ["Tarp | poles | 2"]]
    assert [read(row, subject="name")[0] for _, row in frame.iterrows()] == expected
    assert read(frame.itertuples(index=False), subject="name") == expected
    assert read(list(frame.itertuples(index=False)), subject="name") == expected


def test_several_subjects_in_a_cell_are_not_joined_into_one(read):
    with pytest.raises(InputError, match="the subject, 'name', is a list"):
        read('[{"name": ["Tent", "Tarp"], "poles": [4, 2]}]', subject="name")


def test_the_columns_that_are_listed_are_the_tables_and_not_a_cover_sheets(read):
    content = workbook(["Read me"], change=lambda sheet: sheet.parent.create_sheet("Gear").append(["Name", "Poles"]))
    with pytest.raises(InputError, match="The columns are 'Name', 'Poles'"):
        read(content)


def test_a_dataset_gives_its_labels_and_its_floats_as_they_were_meant(read):
    from datasets import ClassLabel, Dataset, Value

    dataset = Dataset.from_list(RECORDS)
    assert read(dataset, subject="name") == GEAR
    dataset = Dataset.from_dict({"name": ["Tent"], "kind": [1], "depth": [0.1]})
    dataset = dataset.cast_column("kind", ClassLabel(names=["pot", "shelter"])).cast_column("depth", Value("float32"))
    assert read(dataset, subject="name") == [["Tent | kind | shelter", "Tent | depth | 0.1"]]
    dataset = Dataset.from_dict({"name": ["Tent"], "kind": [[1]]}).cast_column("kind", [ClassLabel(names=["a", "b"])])
    assert read(dataset, subject="name") == [["Tent | kind | b"]]
    assert read([{"name": "Tent", "wait": pd.Timedelta(days=40)}], subject="name") == [["Tent | wait | 40 days"]]
    assert read(Dataset.from_list([{"triples": [["a", "p", "b"]]}])) == [["a | p | b"]]


def test_a_frames_types_become_text(read):
    values = [
        np.float32(0.1),
        0.1 + 0.2,
        1e-7,
        True,
        pd.Timestamp("2024-03-18"),
        pd.NaT,
        ["x", "y"],
        {"town": "Dunlow"},
    ]
    frame = pd.DataFrame([{"name": 7.0, **dict(zip("abcdefgh", values, strict=True))}]).astype({"a": "float32"})
    facts = ["a | 0.1", "b | 0.3", "c | 0.0000001", "d | true", "e | 2024-03-18", "g | x", "g | y", "h town | Dunlow"]
    assert read(frame, subject="name") == [[f"7 | {fact}" for fact in facts]]


def test_a_key_that_comes_late_is_still_read(read):
    records = [{"name": "a", "p": "b"}] * SAMPLE_ROWS + [{"name": "c", "q": "d"}]
    assert read(records, subject="name")[-1] == ["c | q | d"]


def test_rows_are_streamed():
    rows = iter([{"name": "a", "p": "b"}] * (3 * SAMPLE_ROWS))
    next(read_entries(rows, subject="name"))
    assert len(list(rows)) == 2 * SAMPLE_ROWS


def test_columns_are_chosen_left_out_joined_or_taken_as_texts(read, file):
    text = "id,First name,Last name,Height (cm),Town,Bio\nx7,Ola,Brekke,180,Dunlow,Ola is tall."
    assert read(text, subject=["first_name", "LastName"], columns="town,height") == [
        ["Ola Brekke | Town | Dunlow", "Ola Brekke | Height | 180 cm"]
    ]
    [entry] = read_entries(
        file(text), subject="First name", exclude=["id", "last name", "height (cm)"], references="bio"
    )
    assert (entry.id, entry.triples, entry.texts) == ("x7", (("Ola", "Town", "Dunlow"),), ["Ola is tall."])


@pytest.mark.parametrize(
    ("heading", "cell", "fact"),
    [
        ("Price ($)", "-5", "Price | -$5"),
        ("price_usd", "5", "price | 5 USD"),
        ("Discount (%)", "12,5", "Discount | 12.5%"),
        ("Revenue (EUR million)", "3", "Revenue | 3 million EUR"),
        ("Speed (km/h)", "3-5", "Speed | 3-5 km/h"),
        ("Weight (kg)", "heavy", "Weight | heavy"),
        ("Weight (kg)", "about 3", "Weight (kg) | about 3"),
        ("Population (2020)", "5", "Population (2020) | 5"),
        ("Author(s)", "2", "Author(s) | 2"),
        ("Check in", "3", "Check in | 3"),
        ("size:width", "3", "size width | 3"),
        ("Price", "12,50 €", "Price | 12.50 €"),
        ("Sizes", "8,9,10", "Sizes | 8,9,10"),
        ("Host", "192.168.100.200", "Host | 192.168.100.200"),
        ("Town", "dbr:Port_Amsel", "Town | Port Amsel"),
        ("Shop", "https://x.test/a_b", "Shop | https://x.test/a_b"),
        ("Note", "", "Note | "),
        ("Note", "#REF!", "Note | "),
        ("Phone", "'+47 555", "Phone | +47 555"),
        ("Song", "'-tis so'", "Song | '-tis so'"),
        ("Weight / kg", "5", "Weight | 5 kg"),
        ("POWER (MW)", "5", "POWER | 5 MW"),
        ("Revenue ($M)", "5", "Revenue | $5 million"),
        ("Revenue ($M)", "$5", "Revenue ($M) | $5"),
        ("Price (EUR)", "€12", "Price | €12"),
        ("Price (EUR/kg)", "€12", "Price (EUR/kg) | €12"),
        ("Weight (kg)", "500 g", "Weight | 500 g"),
    ],
)
def test_headings_give_predicates_and_units(read, heading, cell, fact):
    assert read(f"name;{heading}\na;{cell}", subject="name") == [[f"a | {fact}"]]


@pytest.mark.parametrize(
    ("text", "options", "value"),
    [
        ("n;p\na;1,250\nb;2,5", {}, "1.250"),
        ("n;p;q\na;1.250;2,5", {}, "1250"),
        ("n;p\na;1,250\nb;2.5", {}, "1,250"),
        ('n,p\na,"1,250"', {}, "1,250"),
        ("n;p\na;1,250", {"decimal": ","}, "1.250"),
        ("n;p\na;1,250", {"decimal": "."}, "1,250"),
    ],
)
def test_a_doubtful_number_goes_by_its_neighbours(read, text, options, value):
    assert read(text, subject="n", **options)[0][0] == f"a | p | {value}"


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (0.125, "0.0%", "12.5%"),
        (1 / 3, "0%", "33%"),
        (-1249.9, '"$"#,##0.00_);[Red]\\("$"#,##0.00\\)', "-$1249.90"),
        (5, "#,##0.00\\ [$€-407]", "5.00 €"),
        (5, '_-[$£-809]* #,##0_-;\\-[$£-809]* #,##0_-;_-[$£-809]* "-"_-', "£5"),
        (2.5, '0.0 "kg"', "2.5 kg"),
        (2134, "00000", "02134"),
        (0.5, "# ?/?", "0.5"),
        (2.5, 'General" kg"', "2.5 kg"),
        (-0.001, "0.00", "0.00"),
        (1.25, "General", "1.25"),
        (datetime.datetime(2024, 3, 18), "dd/mm/yyyy", "2024-03-18"),
        (datetime.datetime(2024, 3, 1), "mmm-yy", '"2024-03"^^xsd:gYearMonth'),
        (datetime.datetime(2024, 3, 18, 9, 30), "m/d/yy h:mm", "2024-03-18T09:30:00"),
        (datetime.time(9, 30), "h:mm", "09:30"),
        (True, "General", "true"),
        ("#N/A", "General", ""),
    ],
)
def test_an_excel_cell_is_read_as_it_is_shown(read, value, number_format, text):
    content = workbook(
        ["n", "p"], ["a", value], change=lambda sheet: setattr(sheet["B2"], "number_format", number_format)
    )
    assert read(content, subject="n") == [[f"a | p | {text}"]]


def test_merged_cells_hold_for_their_rows_and_sheets_are_chosen(read, caplog):
    def change(sheet):
        sheet.merge_cells("B2:B3")
        sheet.parent.create_sheet("Notes", 0).append(["Read me"])
        other = sheet.parent.create_sheet("Old")
        other.append(["n", "q"])
        other.append(["z", 1])

    content = workbook(["n", "p"], ["a", "x"], ["b"], ["c", "y"], change=change)
    assert read(content, subject="n") == [["a | p | x"], ["b | p | x"], ["c | p | y"]]
    assert "--sheet picks 'Old'" in caplog.text
    assert read(content, subject="n", sheet="old") == [["z | q | 1"]]


@pytest.mark.parametrize(
    ("source", "subject", "cause"),
    [
        ("Gear\nname,weight,poles\na,1,2", None, "2: no header.*--subject. The columns are 'name', 'weight', 'poles'"),
        ("model\tweight\tcolour\na\t1\tred\nb\t2\tblue", None, "The columns are 'model', 'weight', 'colour'"),
        ("name|kind|colour\na|pot|red", None, "The columns are 'name', 'kind', 'colour'"),
        (RECORDS, None, "The columns are 'Name'"),
        ("name,weight\na,1", "title", "no column 'title'; the columns are 'name', 'weight'"),
        ("n;p\na;1,250", "n", "2: '1,250' in 'p' may be 1.250 or 1250; give --decimal"),
        ("n;p\na;1.250", "n", "2: '1.250' in 'p' may be 1.250 or 1250; give --decimal"),
        (b"PAR1\0", "n", "Parquet is not read"),
        (workbook(["n", "p"], ["a", "=1+1"]), "n", "2: the formula in B2 has no stored result"),
        ({"n": [1], "p": [1, 2]}, "n", "differ in length"),
        (7, "n", "expected a path"),
    ],
    ids=count(),
)
def test_a_fault_says_what_to_do(read, source, subject, cause):
    with pytest.raises(InputError, match=cause):
        read(source, subject=subject)


@pytest.mark.parametrize(
    ("other", "cell", "value"),
    [
        ("18/03/2024", "02/10/2023", "2023-10-02"),
        ("3/18/2024", "2/10/2023", "2023-02-10"),
        ("", "02.10.2023", "2023-10-02"),
        ("", "2023/10/02", "2023-10-02"),
        ("3/18/2024 0:00", "2/10/2023 2:30 PM", "2023-02-10T14:30:00"),
        ("", "02.10.2023 09:15", "2023-10-02T09:15:00"),
        ("01/03/2024", "02/10/2023", "02/10/2023"),
    ],
)
def test_a_date_goes_by_its_column_or_stays_with_a_warning(read, caplog, other, cell, value):
    assert read(f"n,p\na,{cell}\nb,{other}", subject="n")[0] == [f"a | p | {value}"]
    assert ("day first or month first" in caplog.text) == (value == cell)


@pytest.mark.parametrize("save", [bytes, gzip.compress])
def test_json_may_be_one_long_line(read, save):
    assert len(read(save(json.dumps([{"n": "a", "p": "b" * 1000}] * 1100).encode()), subject="n")) == 1100


def merged(*ranges):
    return lambda sheet: list(map(sheet.merge_cells, ranges))


@pytest.mark.parametrize(
    "source",
    [
        "Name,2023,,2024,,Town\n,Sales,Staff,Sales,Staff,\nTarn,1,2,3,4,Dunlow",
        workbook(
            ["Name", "2023", None, "2024", None, "Town"],
            [None, "Sales", "Staff", "Sales", "Staff"],
            ["Tarn", 1, 2, 3, 4, "Dunlow"],
            change=merged("A1:A2", "B1:C1", "D1:E1", "F1:F2"),
        ),
        ",,2023,,2024,\nName,Town,Sales,Staff,Sales,Staff\nTarn,Dunlow,1,2,3,4",
    ],
    ids=count(),
)
def test_a_group_of_columns_keeps_its_heading(read, source):
    facts = ["Sales (2023) | 1", "Sales (2024) | 3", "Staff (2023) | 2", "Staff (2024) | 4", "Town | Dunlow"]
    assert list(map(sorted, read(source, subject="name"))) == [[f"Tarn | {fact}" for fact in facts]]


def test_a_groups_unit_holds_for_its_columns(read):
    text = "Name,Size (cm),\n,Width,Depth (mm)\nTarn,1,2"
    assert read(text, subject="name") == [["Tarn | Size Width | 1 cm", "Tarn | Size Depth | 2 mm"]]


def test_a_title_is_no_group_and_a_repeated_heading_no_second_name(read):
    assert read("Report,March,\nName,Sales,Staff\nTarn,1,2", subject="name") == [
        ["Tarn | Sales | 1", "Tarn | Staff | 2"]
    ]
    assert read("name,name\nTarn,Ola", subject="name") == [["Tarn | name | Ola"]]


def test_a_second_table_is_not_read_in_silence(read, caplog):
    ruled = "| n | p |\n|-|-|\n| a | 1 |\n\n| n | p |\n|-|-|\n| b | 2 |\n\n| town | people |\n|-|-|\n| c | 3 |"
    assert read(ruled, subject="n") == [["a | p | 1"], ["b | p | 2"]]
    assert ":9: another table begins here" in caplog.text
    read("n,p\na,1\n\ntown,people\nc,3", subject="n")
    assert ":4: this looks like the header of another table" in caplog.text


@pytest.mark.parametrize("subject", ["item", "itemLabel"])
def test_a_query_services_table_has_its_things_by_their_labels(read, subject):
    text = "item,itemLabel,town,townLabel,size,sizeLabel\nhttp://x.test/Q1,Hall,http://x.test/Q2,Dunlow,3,large"
    [facts] = read(text, subject=subject, exclude="sizeLabel")
    assert facts == ["Hall | town | Dunlow", "Hall | size | 3"]


def test_a_record_without_its_subject_is_no_wrapper(file):
    lines = [{"name": "a", "p": 1}, {"parts": [{"name": "x"}, {"name": "y"}], "p": 2}]
    items = scan_entries(file("\n".join(map(json.dumps, lines))), subject="name")
    assert [isinstance(item, InputError) for item in items] == [False, True]


def test_sets_may_be_wrapped_too(read):
    assert read(json.dumps({"version": 1, "entries": [{"triples": [["a", "p", "b"]]}]})) == [["a | p | b"]]


def test_bad_rows_keep_their_places(file):
    items = scan_entries(file('n,p\na,"x\nb,y\n,z\nc,1,2\nd,"two\nlines"'), subject="n")
    assert [getattr(item, "line", None) or item.triples[0].object for item in items] == [2, "y", 4, 5, "two lines"]


def test_the_manuals_python_gives_a_text_for_each_row_and_thing(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[3])
    [code] = re.findall(r"```python\n(.*?)```", Path("docs/inputs.md").read_text(), re.DOTALL)
    exec(code, made := {})
    for texts in (made["frame"]["text"], made["dataset"]["text"]):
        assert [weight in text for weight, text in zip(["2.5 kg", "0.38 kg", "1.2 kg"], texts, strict=True)] == [
            True
        ] * 3
    assert ["Tallow Hall" in text for text in made["texts"]] == [True, False]
