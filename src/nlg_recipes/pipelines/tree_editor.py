"""Changing a tree, so that its sentence changes and stays grammatical."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any

from nlg_recipes.errors import NlgError
from nlg_recipes.languages import tree_language
from nlg_recipes.trees.formats.objects import as_trees
from nlg_recipes.trees.labels import RELATIONS, TAGS, base_relation
from nlg_recipes.trees.marks import final_mark, marks_that_set_off
from nlg_recipes.trees.shallow import to_shallow
from nlg_recipes.trees.tree import Node, Tree, join_feats
from nlg_recipes.trees.word import Word

_ONE_PER_HEAD = ("nsubj", "obj", "iobj")


class TreeEditor:
    """Edits a copy of a UD or shallow tree. Realize its `tree` to get the new sentence.

    A word is named by its lemma, if no other has it, or by its id: its place in the given tree, from 1, or what `add`
    returned. Ids do not change with edits.

    Args:
        tree: One sentence, in any form that a `Realizer` takes.
        language: The code of its language.
    """

    def __init__(self, tree: Any, language: str = "en") -> None:
        self._language = tree_language(language)
        self._agreement = self._language.agreement
        self._given = self._read(tree)
        self._words = self._as_words(self._given)
        self._root = self._words[self._given.root]

    @property
    def tree(self) -> Tree:
        """The tree as it is now. Its words have the forms that the rules give them, and it has no text."""
        words = list(self._root.in_order())
        place: dict[Word | None, int] = {None: 0, **{word: number for number, word in enumerate(words, 1)}}
        nodes = []
        for word in words:
            tags = word.lemma, word.upos, word.xpos, join_feats(word.features.items())
            nodes.append(
                Node(*tags, place[word.head], word.deprel, 0, self._language.regular_forms(*tags)[0], place[word])
            )
        tree = Tree(tuple(nodes), "ud", self._given.id, style=self._given.style)
        return tree if self._given.kind == "ud" else to_shallow(tree).without_answers()

    def change(self, word: int | str, lemma: str | None = None, **features: str | int) -> None:
        """Give a word another lemma or other features.

        Args:
            word: Its lemma or its id.
            lemma: The new lemma, of the same part of speech. A noun, a name and a pronoun can replace one another.
            features: UD features, such as `Number="Plur"`. `Tense` is a clause's, and goes to its auxiliary, if any.
        """
        found = self._find(word)
        if lemma is not None:
            _check_lemma(lemma)
        with self._all_or_nothing():
            if lemma is not None:
                self._agreement.set_lemma(found, lemma)
            self._agreement.set_features(found, {name: str(value) for name, value in features.items()})

    def remove(self, word: int | str) -> None:
        """Remove a word and all that depends on it.

        Args:
            word: Its lemma or its id. It cannot be the root.
        """
        found = self._find(word)
        if not (head := found.head):
            raise NlgError(f"{found.lemma!r} is the root, and without it no tree is left")
        for mark in marks_that_set_off(found, self._root, is_ordered=self._given.kind == "ud"):
            mark.detach()
        found.detach()
        self._agreement.follow_dependent(head, found)

    def add(
        self, head: int | str, relation: str, dependent: Any, upos: str | None = None, **features: str | int
    ) -> int:
        """Add a word or a subtree, and return the id of its top word.

        Args:
            head: The lemma or the id of the word that gets the dependent.
            relation: A UD relation, such as `amod`.
            dependent: With `upos`, a lemma. Without, a tree in any form that a `Realizer` takes, which is copied.
            upos: The new word's part of speech, such as `ADJ`.
            features: The features of the new word, or changes to those of the subtree's root, as in `change`.
        """
        parent = self._find(head)
        if base_relation(relation) not in RELATIONS - {"root"}:
            raise NlgError(f"{relation!r} is no UD relation of a dependent")
        if upos in TAGS:
            _check_lemma(dependent)
            words = [Word(dependent, str(upos), relation)]
            self._agreement.adopt(words[0])
        elif upos or (isinstance(dependent, str) and len(dependent.split()) < 8):
            raise NlgError(f"a new word needs a `upos`, one of {', '.join(sorted(TAGS))}")
        else:
            words = self._as_words(self._read(dependent))
        top = next(word for word in words if not word.head)
        top.deprel = relation
        if (mark := final_mark(top)) and mark is not top:
            mark.detach()
        self._agreement.set_features(top, {name: str(value) for name, value in features.items()})
        for rival in parent.dependents(top.relation) if top.relation in _ONE_PER_HEAD else ():
            top.deprel = rival.deprel if relation == top.relation else relation  # a passive's subject stays one
            rival.detach()
        parent.attach(top, self._agreement.precedes_head(top))
        self._agreement.follow_dependent(parent, top)
        self._words += words
        return self._words.index(top) + 1

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        words = list(self._root.in_order())
        states = [{name: copy(value) if name != "head" else value for name, value in vars(w).items()} for w in words]
        try:
            yield
        except NlgError:
            for word, state in zip(words, states, strict=True):
                vars(word).update(state)
            raise

    def _find(self, name: int | str) -> Word:
        # Agreement may have added words, such as an article, which get their ids here.
        known, present = set(self._words), list(self._root.in_order())
        self._words += [word for word in present if word not in known]
        ids = {word: number for number, word in enumerate(self._words, 1)}
        found = [word for word in present if name in (word.lemma, ids[word])]
        if not found:
            listed = ", ".join(f"{ids[word]} {word.lemma}" for word in present[:40])
            raise NlgError(f"the tree has no word {name!r}; its ids and lemmas are {listed}")
        if len(found) > 1:
            raise NlgError(f"several words have the lemma {name!r}; name one by its id: {[ids[w] for w in found]}")
        return found[0]

    def _read(self, item: Any) -> Tree:
        trees = list(as_trees(item))
        if len(trees) != 1:
            raise NlgError(f"an editor takes one sentence, not {len(trees)}")
        if trees[0].kind == "deep":
            raise NlgError("an editor takes UD and shallow trees; a deep checkpoint realizes an edited UD tree")
        trees[0].check()
        # With no relations to go by, the conventions stay as they are, for the realizer to choose.
        return self._language.as_learnt(self._language.as_ud(trees[0]), ())

    def _as_words(self, tree: Tree) -> list[Word]:
        words = [Word(node.lemma, node.upos, node.deprel, dict(node.features), node.xpos) for node in tree.nodes]
        for head, children in enumerate(tree.children):
            for child in sorted(children, key=lambda child: tree.nodes[child].lin):
                lin, word = tree.nodes[child].lin, words[child]
                given_side = child - head if tree.kind == "ud" else lin
                before = given_side < 0 if given_side else self._agreement.precedes_head(word)
                (words[head].left if before else words[head].right).append(word)
                word.head = words[head]
        for word in words:
            self._agreement.adopt(word)
        return words


def _check_lemma(lemma: Any) -> None:
    if not isinstance(lemma, str) or not lemma.strip() or not lemma.isprintable():
        raise NlgError(f"a lemma is a word on one line, not {lemma!r}")
