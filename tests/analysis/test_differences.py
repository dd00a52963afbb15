import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlg_recipes.analysis.differences import MAX_TOKENS, analyze_sentence
from nlg_recipes.errors import InputError


def found(hypothesis, reference):
    """Each difference as `kind: the output's words > the reference's`."""
    analysis = analyze_sentence("1", hypothesis, reference)
    return [
        f"{kind}: {' '.join(analysis.hypothesis[i] for i in here)} > " + " ".join(analysis.reference[j] for j in there)
        for kind, here, there in analysis.differences
    ]


@pytest.mark.parametrize(
    ("kind", "written", "wanted"),
    [
        ("inflection", "goose", "geese"),
        ("inflection", "swam", "swum"),
        ("inflection", "goed", "went"),
        ("inflection", "is", "were"),
        ("inflection", "'s", "are"),
        ("inflection", "good", "better"),
        ("inflection", "a", "an"),
        ("inflection", "they", "them"),
        ("inflection", "snorfles", "snorfle"),
        ("contraction", "will", "'ll"),
        ("contraction", "n’t", "not"),
        ("contraction", "'s", "is"),
        ("contraction", "nt", "n't"),
        ("contraction", "can not", "ca n't"),
        ("contraction", "won't", "will not"),
        ("contraction", "going to", "gon na"),
        ("punctuation", ";", ","),
        ("punctuation", "Dr", "Dr."),
        ("punctuation", "co-op", "co - op"),
        ("number_format", "4,200", "4200"),
        ("number_format", "4 , 200", "4200"),
        ("number_format", "0.50", ".5"),
        ("number_format", "seven", "7"),
        ("number_format", "forty - two", "42"),
        ("number_format", "3,000", "three thousand"),
        ("number_format", "2nd", "second"),
        ("number_format", "9.45", "9:45"),
    ],
)
def test_variants(kind, written, wanted):
    assert found(f"x {written} y", f"x {wanted} y") == [f"{kind}: {written} > {wanted}"]
    assert found(f"x {wanted} y", f"x {written} y") == [f"{kind}: {wanted} > {written}"]


@pytest.mark.parametrize(("written", "wanted"), [("cat", "car"), ("1.5", "15"), ("-4", "4"), ("%", "&")])
def test_other_words_are_no_variants(written, wanted):
    assert found(f"x {written} y", f"x {wanted} y") == [f"missing:  > {wanted}", f"added: {written} > "]


@pytest.mark.parametrize(
    ("hypothesis", "reference", "expected"),
    [
        ("The Tide turned .", "the tide turned .", []),
        ("at noon the big ship left .", "the big ship left at noon .", ["order: at noon > at noon"]),
        ("sadly , the ship left .", "the ship left , sadly .", ["order: sadly , > , sadly"]),
        ("( no charge ) at all", "( no charge at all )", ["punctuation: ) > )"]),
        ("go ! ? !", "! ? ! go", ["punctuation: ! ? ! > ! ? !"]),
        ("it rained and we left", "it rained , and we left", ["punctuation:  > ,"]),
        ("she said it sank", "she said that it sank", ["missing:  > that"]),
        ("she did row home", "she rowed home", ["inflection: row > rowed", "added: did > "]),
        ("", "hello there !", ["missing:  > hello", "missing:  > there", "punctuation:  > !"]),
        (
            "on calm day we row out far",
            "we row out far on calm days",
            ["order: on calm day > on calm days", "inflection: day > days"],
        ),
        (
            "cats is here and the dog are there",
            "cats are here and the dog is there",
            ["inflection: is > are", "inflection: are > is"],
        ),
    ],
)
def test_sentences(hypothesis, reference, expected):
    assert found(hypothesis, reference) == expected


WORDS = ["the", "dog", "dogs", "is", "'s", "ca", "n't", "can't", "not", ",", ".", "-", "2", "two", "000"]
sentences = st.lists(st.sampled_from(WORDS), max_size=12)


@given(sentences, sentences)
def test_what_is_not_marked_is_the_same_on_both_sides(hypothesis, reference):
    differences = analyze_sentence("1", " ".join(hypothesis), " ".join(reference)).differences
    kept = [word for i, word in enumerate(hypothesis) if all(i not in d.hypothesis for d in differences)]
    assert kept == [word for j, word in enumerate(reference) if all(j not in d.reference for d in differences)]
    assert bool(differences) == (hypothesis != reference)


def test_a_sentence_past_the_limit_is_refused():
    with pytest.raises(InputError, match="sentence 7: more than 1,000 tokens"):
        analyze_sentence("7", "a " * (MAX_TOKENS + 1), "a")
