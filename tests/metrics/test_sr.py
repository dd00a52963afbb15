import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.metrics import edit_distance
from nltk.translate.bleu_score import SmoothingFunction, corpus_bleu
from nltk.translate.nist_score import corpus_nist

from nlg_recipes.errors import InputError, NlgError
from nlg_recipes.metrics.bootstrap import compare_mean, paired_bootstrap
from nlg_recipes.metrics.pairing import read_paired
from nlg_recipes.metrics.sr import score_sr
from nlg_recipes.metrics.statistics import corpus_scores, sentence_statistics


def sentences(least):
    words = st.sampled_from(["the", "The", "owl", "saw", "Émile", "."])
    return st.lists(words, min_size=least, max_size=9).map(" ".join)


def by_nltk(hypotheses, references):
    written = [sentence.lower().split() for sentence in hypotheses]
    wanted = [[sentence.lower().split()] for sentence in references]
    pairs = [(h.lower(), r.lower()) for h, r in zip(hypotheses, references, strict=True)]
    return {
        "bleu": 100 * corpus_bleu(wanted, written, smoothing_function=SmoothingFunction().method2),
        # Orders that no hypothesis reaches add nothing, and NLTK divides by zero on them.
        "nist": corpus_nist(wanted, written, n=min(4, max(map(len, written)))) if any(written) else 0,
        "dist": 100 * (1 - sum(edit_distance(*p) for p in pairs) / sum(max(map(len, p)) for p in pairs)),
    }


corpus = st.lists(st.tuples(sentences(0), sentences(1)), min_size=1, max_size=6)


@given(corpus)
def test_scores_equal_nltk(pairs):
    hypotheses, references = zip(*pairs, strict=True)
    assert score_sr(hypotheses, references) == pytest.approx(by_nltk(hypotheses, references))


@given(corpus, st.randoms())
def test_resampled_counts_score_like_the_resampled_corpus(pairs, rng):
    draw = rng.choices(range(len(pairs)), k=len(pairs))
    rows = sentence_statistics(*zip(*pairs, strict=True))
    scores = corpus_scores(np.bincount(draw, minlength=len(pairs)) @ rows)
    expected = by_nltk(*zip(*(pairs[index] for index in draw), strict=True))
    # NIST is left out: its weights stay those of the whole test set.
    assert (scores["bleu"], scores["dist"]) == pytest.approx((expected["bleu"], expected["dist"]))


def test_a_worked_example():
    scores = score_sr(["Owls hunt at dusk"], ["owls hunt at night"])
    assert scores["bleu"] == pytest.approx(100 * (3 / 4 * 3 / 4 * 2 / 3 * 1 / 2) ** 0.25)
    assert scores["nist"] == pytest.approx(3 * math.log2(4) / 4)
    assert scores["dist"] == pytest.approx(100 * (1 - 5 / 18))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("hypotheses", "references"), [([], []), ([""], [""]), ([""], ["a"]), (["a"], [""])])
def test_empty_text_scores_zero(hypotheses, references):
    assert score_sr(hypotheses, references) == {"bleu": 0, "nist": 0, "dist": 0}


def test_accents_may_be_decomposed():
    assert score_sr(["the cafe\u0301 is  shut"], ["the café is shut"])["bleu"] == 100


def test_lists_must_pair_up():
    with pytest.raises(InputError, match="1 against 2 references"):
        score_sr(["a"], ["a", "b"])
    with pytest.raises(TypeError, match="lists of sentences"):
        score_sr("abc", "abd")


def test_adapt_gets_its_published_scores(corpora, caplog):
    output = corpora / "sr20/outputs/adapt-T1-en_ewt-test.txt"
    (hypotheses,), references = read_paired([output], corpora / "ud-2.3/UD_English-EWT/en_ewt-ud-test.conllu")
    scores = score_sr(hypotheses, [reference.text for reference in references])
    assert scores == pytest.approx({"bleu": 87.50, "nist": 13.81, "dist": 90.35}, abs=0.005)
    assert not caplog.text


GOLD = [f"boat {number} left the harbour at dawn ." for number in range(60)]


def spoiled(indices):
    return [" ".join(reversed(text.split())) if i in indices else text for i, text in enumerate(GOLD)]


def test_bootstrap_finds_a_real_gap():
    good, bad = spoiled(range(3)), spoiled(range(30))
    for name, comparison in paired_bootstrap(good, bad, GOLD).items():
        assert comparison.baseline == pytest.approx(by_nltk(bad, GOLD)[name])
        assert comparison.baseline + comparison.difference == pytest.approx(by_nltk(good, GOLD)[name])
        assert 0 < comparison.interval[0] < comparison.difference < comparison.interval[1]
        assert comparison.p == 2 / 1001


def test_bootstrap_is_not_fooled_by_chance():
    comparison = paired_bootstrap(spoiled(range(10)), spoiled(range(10, 21)), GOLD)["bleu"]
    assert comparison.interval[0] < 0 < comparison.difference < comparison.interval[1]
    assert comparison.p > 0.5


def test_one_better_sentence_is_not_significant():
    # A quarter of the draws lack it, and the test is two-sided.
    assert paired_bootstrap(GOLD[:2], spoiled([0])[:2], GOLD[:2])["bleu"].p == pytest.approx(0.5, abs=0.06)


def test_bootstrap_draws_the_same_sentences_for_both():
    for comparison in paired_bootstrap(spoiled(range(30)), spoiled(range(30)), GOLD).values():
        assert (comparison.difference, comparison.interval, comparison.p) == (0, (0, 0), 1)


def test_bootstrap_is_seeded():
    outputs = spoiled(range(10)), spoiled(range(5, 20)), GOLD
    assert paired_bootstrap(*outputs) == paired_bootstrap(*outputs) != paired_bootstrap(*outputs, seed=1)


def test_one_sentence_cannot_be_resampled():
    with pytest.raises(NlgError, match="at least two sentences"):
        paired_bootstrap(["a"], ["b"], ["a"])


def test_the_mean_of_test_sets_weighs_a_small_one_like_a_large_one():
    outputs = [(spoiled(range(3)), spoiled(range(40)), GOLD), (spoiled(range(10))[:12], GOLD[:12], GOLD[:12])]
    gaps = [paired_bootstrap(*test_set)["bleu"].difference for test_set in outputs]
    pairs = [(sentence_statistics(ours, gold), sentence_statistics(theirs, gold)) for ours, theirs, gold in outputs]
    comparison = compare_mean(pairs)["bleu"]
    assert comparison.difference == pytest.approx(sum(gaps) / 2)
    assert comparison.interval[0] < comparison.difference < comparison.interval[1]
    assert compare_mean(pairs[:1]) == paired_bootstrap(*outputs[0])
