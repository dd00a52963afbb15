"""Cutting a tree that is too long for the model into trees that follow one another in the sentence."""

from nlg_recipes.trees.draft import Draft, flatten
from nlg_recipes.trees.tree import Tree


def split(draft: Draft, most_nodes: int) -> list[Tree]:
    """Parts of at most `most_nodes`, in the draft's order, with every node in exactly one.

    A head keeps as many of its nearest dependents as fit; each of the others is a part, or is cut again.
    """
    tree, sizes = draft.tree, draft.tree.sizes
    parts = []
    stack: list[int | list[int]] = [tree.root]
    while stack:
        item = stack.pop()
        if isinstance(item, list):
            parts.append(tree.reordered(item))
            continue
        family = draft.families[item]
        start = family.index(item)
        stop, room = start + 1, most_nodes - 1
        while start and sizes[family[start - 1]] <= room:
            start -= 1
            room -= sizes[family[start]]
        while stop < len(family) and sizes[family[stop]] <= room:
            room -= sizes[family[stop]]
            stop += 1
        kept = [n for member in family[start:stop] if member != item for n in flatten(draft.families, member)]
        phrase: list[int | list[int]] = [*family[:start], [item, *kept], *family[stop:]]
        stack.extend(reversed(phrase))
    return parts
