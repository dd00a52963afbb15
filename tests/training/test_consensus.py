from nlg_recipes.training.consensus import consensus


def test_the_text_between_the_others_is_the_most_typical():
    merits = consensus(["Milk? Tea.", "Some tea and milk.", "Some tea and milk, please.", "Tea and milk."])
    assert (merits.index(max(merits)), merits.index(min(merits))) == (1, 0)
