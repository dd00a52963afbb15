"""Attaching punctuation by UD's guidelines, for a parser that hangs it on whatever word is near."""

from collections.abc import Container
from dataclasses import replace

from nlg_recipes.trees.tree import Tree

_CLOSERS = {"(": ")", "[": "]", "{": "}", "“": "”", "‘": "’", '"': '"', "'": "'"}


def with_marks_on_their_phrases(tree: Tree, staying: Container[int] = ()) -> Tree:
    """A pair of marks depends on what it encloses, and any other mark on the phrase that it sets off.

    Args:
        tree: Its nodes must stand in sentence order.
        staying: The indices of marks that keep their heads.
    """
    nodes = list(tree.nodes)
    is_mark = [node.deprel == "punct" and not below for node, below in zip(nodes, tree.children, strict=True)]
    phrases = _Phrases(tree, is_mark)
    heads: dict[int, int] = {}
    for opening, closing in _pairs(tree, is_mark):
        if inside := [word for word in range(opening + 1, closing) if not is_mark[word]]:
            head = min(inside, key=phrases.depth.__getitem__)
            heads = dict.fromkeys([opening, *range(inside[-1] + 1, closing + 1)], head) | heads
    before: int | None = None
    waiting: list[int] = []
    for index in range(len(nodes)):
        if is_mark[index]:
            waiting += [index] * (index not in heads and nodes[index].xpos != "HYPH")
            continue
        if waiting:
            heads |= dict.fromkeys(waiting, tree.root if before is None else phrases.set_off(before, index))
        before, waiting = index, []
    heads |= dict.fromkeys(waiting, tree.root)
    for mark, head in heads.items():
        if nodes[mark].head and mark not in staying:
            nodes[mark] = nodes[mark]._replace(head=head + 1)
    return replace(tree, nodes=tuple(nodes))


def _pairs(tree: Tree, is_mark: list[bool]) -> list[tuple[int, int]]:
    pairs, open_marks = [], list[tuple[int, str]]()
    for index, node in enumerate(tree.nodes):
        if not is_mark[index]:
            continue
        if open_marks and node.form == open_marks[-1][1]:
            pairs.append((open_marks.pop()[0], index))
        elif node.form in _CLOSERS and node.xpos != "''":
            open_marks.append((index, _CLOSERS[node.form]))
    return pairs


class _Phrases:
    """How deep each word lies, and the first and the last word of its phrase, marks aside."""

    def __init__(self, tree: Tree, is_mark: list[bool]) -> None:
        self._heads = [node.head - 1 for node in tree.nodes]
        self._relations = [node.deprel for node in tree.nodes]
        self.depth, self._first, self._last = [0] * len(tree), list(range(len(tree))), list(range(len(tree)))
        for word in tree.top_down[1:]:
            self.depth[word] = self.depth[self._heads[word]] + 1
        for word in reversed(tree.top_down[1:]):
            if not is_mark[word]:
                head = self._heads[word]
                self._first[head] = min(self._first[head], self._first[word])
                self._last[head] = max(self._last[head], self._last[word])
        self._has_mark_before: set[int] = set()

    def set_off(self, before: int, after: int) -> int:
        """The head of the phrase that a mark between two words sets off. Ask from left to right."""
        ending, starting = self._phrases(before, self._last), self._phrases(after, self._first)
        # The second of two commas closes the phrase that the first one opened.
        opened = [word for word in ending if word in self._has_mark_before and self._relations[word] != "conj"]
        if starting and self._relations[starting[-1]] in ("conj", "parataxis", "appos"):
            head = starting[-1]
        elif opened:
            head = opened[-1]
        elif ending and self._heads[ending[-1]] > before:
            head = ending[-1]
        else:
            head = (starting or ending or [before])[-1]
        if head > before:
            self._has_mark_before.add(head)
        return head

    def _phrases(self, word: int, edges: list[int]) -> list[int]:
        """The dependents whose phrase has this word at its edge, from the smallest up."""
        found, edge = [], word
        while self._heads[word] >= 0 and edges[word] == edge:
            found.append(word)
            word = self._heads[word]
        return found
