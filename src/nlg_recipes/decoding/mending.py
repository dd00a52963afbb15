"""Putting the words that a deep sentence lacks into it, where the model likes them best.

A model that is only forbidden to end without a word skips it all the same, and adds it after the full stop. Here
the rest of the sentence is fixed, so the places of a word are compared by whole sentences. A word that the
model dislikes everywhere by more than `MISSING_COST` stays out: a warning is better than a garbled sentence.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from nlg_recipes.decoding.free_text import MISSING_COST
from nlg_recipes.trees.coverage import Coverage
from nlg_recipes.trees.draft import Draft, flatten
from nlg_recipes.trees.linearizer import Linearizer
from nlg_recipes.trees.tree import Token
from nlg_recipes.trees.words import capitalize

# These are in nats, and were chosen on dev.
_OTHER_FORM_COST = 1.0  # than the draft's
_ADDED_COST = 2.0  # for a function word
_DROPPED_COST = 1.0  # likewise; any other word that the tree lacks is most likely the missing one, misspelt
_MOST_BEFORE = 2  # function words added before a missing word; one may follow it

_Path = tuple[Token, "_Path"] | None


class _Place(NamedTuple):
    """Where a mended sentence stands between two words."""

    passed: int  # words of the faulty sentence
    owed: frozenset[int]  # missing nodes
    added: int  # function words, since the last other word, that lead up to a missing one
    after_missing: bool


class _Move(NamedTuple):
    ids: tuple[int, ...]
    word: Token
    cost: float
    place: _Place  # after the word


class _Reading(NamedTuple):
    ids: tuple[int, ...]  # the tokens that its last word still needs
    cost: float
    place: _Place  # after that word
    path: _Path


State = list[_Reading]


class Mending:
    """A `Constraint`: the sentence with its missing words, each with a few function words or in place of spare ones.

    Args:
        draft: That of a deep tree.
        coverage: That of the same tree.
        sentence: It lacks some of the tree's words.
        linearizer: It knows their forms, and the function words.
        ids: Gives the tokens of a word.
        end: The id of the end token.
    """

    def __init__(
        self,
        draft: Draft,
        coverage: Coverage,
        sentence: Sequence[Token],
        linearizer: Linearizer,
        ids: Callable[[str], list[int]],
        end: int,
    ) -> None:
        self._coverage, self._sentence, self._ids, self._end = coverage, sentence, ids, end
        words, function_words = [token.form for token in sentence], linearizer.language.function_words
        self._function_words = [Token(word, None) for word in function_words if word == linearizer.spell(word)]
        self._missing = missing = coverage.missing_nodes(words)
        self._is_function_word = [word.lower() in function_words for word in words]
        self._is_spare = [not coverage.has(word) for word in words]
        self._forms = {index: self._forms_of(draft, index, linearizer) for index in missing}
        self._near = {index: self._places_near(draft, index) if self._forms[index] else set() for index in missing}
        self._moves = cache(lambda place: list(self._next_words(place)))
        every = [*words, *function_words, *(token.form for forms in self._forms.values() for token in forms)]
        self.vocabulary = {token for word in (*every, *map(str.lower, words[:1])) for token in ids(word)}

    def start(self) -> State:
        """Missing words are paid for in advance, or the search would put off what the model dislikes."""
        return [_Reading((), MISSING_COST * len(self._missing), _Place(0, frozenset(self._missing), 0, False), None)]

    def options(self, state: State) -> dict[int, float]:
        costs: dict[int, float] = {}
        for ids, cost, place, _ in state:
            following = [(ids[0], cost)] if ids else [(move.ids[0], cost + move.cost) for move in self._moves(place)]
            for token, total in following:
                costs[token] = min(total, costs.get(token, total))
        return costs

    def advance(self, state: State, token: int) -> State:
        readings = [reading._replace(ids=reading.ids[1:]) for reading in state if reading.ids[:1] == (token,)]
        for _, cost, place, path in (reading for reading in state if not reading.ids):
            matching = (move for move in self._moves(place) if move.ids[0] == token)
            readings += (_Reading(move.ids[1:], cost + move.cost, move.place, (move.word, path)) for move in matching)
        best: dict[Hashable, _Reading] = {}
        for reading in sorted(readings, key=lambda reading: reading.cost):
            best.setdefault((reading.ids, reading.place), reading)
        return list(best.values())

    @staticmethod
    def progress(state: State) -> Hashable:
        return frozenset((reading.ids, reading.place) for reading in state)

    def words(self, state: State) -> list[Token]:
        """The sentence of a state that allows the end token."""
        path, words = next(r.path for r in state if self._end in self.options([r])), []
        while path:
            word, path = path
            words.append(word)
        return words[::-1]

    def _next_words(self, place: _Place) -> Iterator[_Move]:
        if not place.added and place.passed == len(self._sentence):
            yield _Move((self._end,), Token("", None), 0.0, place)
        for word, cost, after in (*self._kept(place), *self._put_in(place), *self._added(place)):
            yield _Move(tuple(self._ids(word.form)), word, cost, after)

    def _added(self, place: _Place) -> Iterator[tuple[Token, float, _Place]]:
        passed, owed, added, after_missing = place
        places = [_Place(passed, owed, 0, False)] if after_missing else []
        if added < _MOST_BEFORE and any(passed in self._near[index] for index in owed):
            places.append(_Place(passed, owed, added + 1, False))
        return ((word, _ADDED_COST, after) for after in places for word in self._function_words)

    def _kept(self, place: _Place) -> Iterator[tuple[Token, float, _Place]]:
        if not place.added and place.passed < len(self._sentence):
            word, after = self._sentence[place.passed], _Place(place.passed + 1, place.owed, 0, False)
            yield word, 0.0, after
            if not place.passed and len(place.owed) < len(self._missing) and word.form.istitle():
                yield word._replace(form=word.form.lower()), 0.0, after

    def _put_in(self, place: _Place) -> Iterator[tuple[Token, float, _Place]]:
        for index in sorted(index for index in place.owed if place.passed in self._near[index]):
            cost = -MISSING_COST
            for passed in range(place.passed, min(place.passed + 2, len(self._sentence)) + 1):
                if passed > place.passed:
                    if not self._is_spare[passed - 1]:
                        break
                    cost += _DROPPED_COST * self._is_function_word[passed - 1]
                after = _Place(passed, place.owed - {index}, 0, True)
                yield from ((word, cost + more, after) for word, more in self._forms[index].items())

    def _forms_of(self, draft: Draft, index: int, linearizer: Linearizer) -> dict[Token, float]:
        node, drafted = draft.tree.nodes[index], draft.forms[index]
        # A deep verb's features are its clause's, so its form depends on the words around it.
        others = sorted(self._coverage.forms_of(index)) if node.upos in ("VERB", "AUX", "PRON") else []
        costs = dict.fromkeys([*others, *linearizer.lexicon.cased_forms(node)], _OTHER_FORM_COST)
        costs |= dict.fromkeys([drafted, capitalize(drafted)], 0.0)
        return {Token(form, node): cost for form, cost in costs.items() if self._coverage.has(form, index)}

    def _places_near(self, draft: Draft, index: int) -> set[int]:
        """The gaps of the sentence that only function words part from one of a node's relatives."""
        tree = draft.tree
        order = [other for other in flatten(draft.families, tree.root) if other == index or other not in self._missing]
        at = order.index(index)
        relatives = {tree.nodes[index].head - 1, *tree.children[index], *order[max(0, at - 1) : at + 2]} - {-1, index}
        places = {0} if at == 0 else set()
        for spot, word in enumerate(self._sentence):
            if any(self._coverage.has(word.form, relative) for relative in relatives):
                first, last = spot, spot + 1
                while first and self._is_spare[first - 1]:
                    first -= 1
                while last < len(self._sentence) and self._is_spare[last]:
                    last += 1
                places.update(range(first, last + 1))
        return places
