from nlg_recipes.inference.consensus import consensus

TEXTS = [text.split() for text in ("milk ? tea", "some tea and milk .", "some tea and milk !", "tea and milk")]


def best(log_weights):
    merits = consensus(TEXTS, log_weights)
    return merits.index(max(merits))


def test_texts_that_agree_beat_a_slightly_likelier_outlier():
    assert best([-1, -1.1, -1.2, -1.2]) == 1


def test_a_far_likelier_text_wins_alone():
    assert best([-1, -6, -6, -6]) == 0
