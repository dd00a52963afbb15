"""The conjunction and the commas of a list that is being edited."""

from nlg_recipes.trees.word import Word


def suit_conjunctions(head: Word, conjunct: Word, conjunction: Word) -> None:
    """After a conjunct came or went, the last one has the conjunction, and those before it a comma.

    Args:
        head: The first member of the list.
        conjunct: The dependent that came or went.
        conjunction: The language's `and`, for a list that has none.
    """
    if conjunct.relation != "conj":
        return
    if not (conjuncts := head.dependents("conj")):
        for word in head.dependents("cc:preconj"):  # `both`, `either`
            word.detach()
        return
    *earlier, last = conjuncts
    conjunctions = [word for member in (*earlier, conjunct) for word in member.dependents("cc")]
    if not last.dependents("cc") and (conjunctions or conjunct.head):
        for word in conjunctions:
            if word.head and not word.head.dependents("punct"):
                word.head.attach(Word(",", "PUNCT", "punct", {}, ","), before=True)
            word.detach()
        last.attach(conjunctions[-1] if conjunctions else conjunction, before=True)
    elif earlier or conjunct.head or not last.dependents("cc") or last.dependents("nsubj"):
        return
    for comma in last.dependents("punct"):
        if comma.lemma == "," and comma in last.left:
            comma.detach()
