"""`nlg check`'s files, output and status. A draft passes and an empty text fails whatever the model's weights."""

import json

import pytest

from nlg_recipes import Checker, NlgError

LAMP, KILN = "Orla Lamp | weight | 3 kg\nOrla Lamp | colour | N/A\n", "Kiln 2 | owner | Ida Moss\n"
WORDING = 'weight: "{subject} tips the scales at {object}"\n'
RIGHT = "The Orla Lamp tips the scales at 3 kg."


@pytest.fixture
def check(nlg, tiny_checker, tmp_path):
    def run(triples, texts, *options):
        for name, content in {"triples.txt": triples, "texts.txt": texts, "wording.yaml": WORDING}.items():
            (tmp_path / name).write_bytes(content.encode())
        arguments = ["triples.txt", "texts.txt", "--model", tiny_checker, "--wording", "wording.yaml", *options]
        return nlg("check", *arguments, cwd=tmp_path, check=False)

    return run


def test_json_has_a_verdict_for_each_triple_and_an_empty_text_misses_all(check):
    done = check(f"{LAMP}\n{KILN}", f"\ufeff{RIGHT}\r\n\r\n", "--json")
    stated, missing = {"verdict": "stated", "sentence": RIGHT}, {"verdict": "missing", "sentence": None}
    assert list(map(json.loads, done.stdout.splitlines())) == [
        {"id": "1", "faithful": True, "score": 1, "facts": [stated, missing], "unsupported": []},
        {"id": "2", "faithful": False, "score": 0, "facts": [missing], "unsupported": []},
    ]
    assert (done.returncode, done.stderr) == (0, "text 1 need not state the empty triple Orla Lamp | colour | N/A\n")


def test_strict_fails_a_wrong_text_and_a_skipped_set(check):
    done = check(f"{LAMP}\nno triple\n\n{KILN}", f"{RIGHT} It costs $40.\nAny.\n\n\n", "--strict", "--skip-invalid")
    assert [line.split("\t") for line in done.stdout.splitlines()] == [
        ["unfaithful", "0.10", "unsupported: It costs $40."],
        ["skipped"],
        ["unfaithful", "0.00", "missing: Kiln 2 | owner | Ida Moss"],
    ]
    assert done.returncode == 1
    assert done.stderr.endswith("3 of 3 texts did not pass\n")


def test_blank_lines_may_part_the_texts(check):
    done = check(f"{LAMP}\n{LAMP}", f"{RIGHT}\n\n{RIGHT.upper()}", "--strict")
    assert (done.returncode, done.stdout) == (0, "faithful\t1.00\n" * 2)


@pytest.mark.parametrize(("texts", "count"), [("A.\n", 1), ("A.\nB.\nC.\n", 3)])
def test_other_counts_of_texts_are_refused_before_any_result(check, texts, count):
    done = check(f"{LAMP}\n{KILN}", texts)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith(f"error: texts.txt: its lines number {count}, and the sets of triples.txt 2")


def test_python_refuses_texts_that_do_not_match_their_sets(tiny_checker):
    checker = Checker.from_pretrained(tiny_checker)
    for texts, cause in (([], "fewer texts"), (["A.", "B."], "more texts"), ([None], "text 1 is of the type NoneType")):
        with pytest.raises(NlgError, match=cause):
            checker([KILN], texts)
    with pytest.raises(NlgError, match="made for the task 'planner'"):
        Checker.from_pretrained("planner")
