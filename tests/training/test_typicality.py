from nlg_recipes.training.typicality import typicality


def test_the_text_between_the_others_is_the_most_typical():
    merits = typicality(["Milk? Tea.", "Some tea and milk.", "Some tea and milk, please.", "Tea and milk."])
    assert (merits.index(max(merits)), merits.index(min(merits))) == (1, 0)
