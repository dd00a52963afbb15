from hypothesis import given
from hypothesis import strategies as st

from nlg_recipes.trees.precedence import TEMPLATES, Context, Member, pair_features, readings

TEXT = st.text("ab ", max_size=4)
MEMBERS = st.builds(Member, *[TEXT] * len(Member._fields))
CONTEXTS = st.builds(Context, *[TEXT] * len(Context._fields))


@given(MEMBERS, MEMBERS, CONTEXTS)
def test_a_stored_feature_is_found_again_whatever_spaces_its_parts_have(a, b, context):
    for feature, (letter, earlier, later, piece) in zip(pair_features(a, b, context), TEMPLATES, strict=True):
        spelled_from = letter, getattr(a, earlier), getattr(b, later), piece and getattr(context, piece)
        assert spelled_from in map(tuple, readings(feature))
        assert {" ".join(part for part in parts if part is not None) for parts in readings(feature)} == {feature}
