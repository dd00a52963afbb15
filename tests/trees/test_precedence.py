from hypothesis import given
from hypothesis import strategies as st

from nlg_recipes.trees.precedence import (
    LETTERS,
    Context,
    Member,
    as_earlier,
    as_later,
    endings,
    pair_features,
    readings,
)

TEXT = st.text("ab ", max_size=4)
MEMBERS = st.builds(Member, *[TEXT] * len(Member._fields))


@given(MEMBERS, MEMBERS, st.builds(Context, *[TEXT] * len(Context._fields)))
def test_a_stored_feature_is_found_again_whatever_spaces_its_parts_have(a, b, context):
    parts = zip(LETTERS, as_earlier(a), as_later(b), endings(context), strict=True)
    for feature, spelled_from in zip(pair_features(a, b, context), parts, strict=True):
        assert spelled_from in readings(feature)
        assert {f"{letter} {x} {y}{ending}" for letter, x, y, ending in readings(feature)} == {feature}
