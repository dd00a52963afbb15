import datasets
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlg_recipes.corpora.splits import in_proportion
from nlg_recipes.errors import NlgError

SIZES = {"large": 40, "medium": 13, "small": 2}
SPLITS = {
    name: datasets.Dataset.from_dict({"row": [f"{name}{n}" for n in range(size)]}) for name, size in SIZES.items()
}


def rows(skip, most):
    return [row for split in in_proportion(SPLITS, skip, most).values() for row in split["row"]]


@given(st.integers(1, 54))
def test_a_slice_and_what_follows_it_are_every_row_once(cut):
    assert len(rows(0, cut)) == cut
    assert sorted(rows(0, cut) + rows(cut, None)) == sorted(rows(0, None))


def test_each_split_gives_its_share():
    assert {name: len(split) for name, split in in_proportion(SPLITS, 0, 28).items()} == {
        "large": 20,
        "medium": 7,
        "small": 1,
    }


def test_skipping_every_row_is_an_error():
    with pytest.raises(NlgError, match="only 55 rows"):
        rows(55, None)
