import pytest

from nlg_recipes import InputError, Verbalizer

WORDING = """\
# Model-written.
parent: "{object} is a parent of {subject}"
Unit Price: "{subject} sells for {object} apiece."
on: "{ Subject } stands on {object}"
inStock:
  yes: "{subject} can be had now"
  no: "{subject} is sold out"
"""


@pytest.mark.parametrize(
    ("triples", "text"),
    [
        ([("Siv", "parent", "Ola")], "Ola is a parent of Siv."),
        ([("Siv", "parent", "Ola"), ("Siv", "parent", "Pia")], "Ola and Pia are parents of Siv."),
        ([("Mug", "unit_price", "£4")], "Mug sells for £4 apiece."),
        ([("Mug", "ON", "{subject}")], "Mug stands on {subject}."),
        ([("Mug", "in stock", 0)], "Mug is sold out."),
        ([("Mug", "inStock", "TRUE")], "Mug can be had now."),
    ],
)
def test_the_draft_follows_a_wording(tmp_path, triples, text):
    (tmp_path / "wording.yaml").write_text(WORDING)
    verbalizer = Verbalizer.from_pretrained(fast=True, wording=tmp_path / "wording.yaml")
    assert verbalizer([triples], [[list(range(len(triples)))]]) == [text]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("parent: {object} is a parent of {subject}", "wording.yaml:1: broken YAML; put each wording in quotes"),
        ('parent: "{subject} has a parent"', "the wording of parent lacks {object}"),
        ('parent: "{subject} has {value}"', "has the unknown place {value}"),
        ('open: {yes: "{subject} is open"}', "each of `yes` and `no`"),
        ('a_b: "{subject} x {object}"\naB: "{subject} y {object}"', "aB is worded twice"),
        ("- parent", "expected lines such as"),
        ("", "expected lines such as"),
    ],
)
def test_a_bad_wording_names_its_cause(tmp_path, content, message):
    (tmp_path / "wording.yaml").write_text(content)
    with pytest.raises(InputError) as raised:
        Verbalizer.from_pretrained(fast=True, wording=tmp_path / "wording.yaml")
    assert message in str(raised.value)
