"""Reading, checking and choosing among the sentences that the model wrote without constraints."""

from collections import Counter
from collections.abc import Iterable, Sequence

from nlg_recipes.checkpoint.subword_codec import SubwordCodec
from nlg_recipes.decoding.agenda import Hypothesis
from nlg_recipes.decoding.quotas import Quotas
from nlg_recipes.trees.coverage import Coverage
from nlg_recipes.trees.draft import Draft, flatten
from nlg_recipes.trees.linearizer import Linearizer
from nlg_recipes.trees.sentence import Candidate
from nlg_recipes.trees.tree import Token
from nlg_recipes.trees.words import capitalize, escape, spell

MISSING_COST = 6.0  # nats, for each word of its tree that a sentence lacks
_REPEATS_PER_FAULT = 3


class FreeText:
    """What the search for one draft's sentence needs to know of its tree."""

    def __init__(self, draft: Draft, linearizer: Linearizer, codec: SubwordCodec) -> None:
        self._codec, self.coverage = codec, Coverage(draft.tree, linearizer.lexicon)
        self._longest = 3 * len(draft.tree) + 10
        words = ({form, *self.coverage.forms_of(index)} for index, form in enumerate(draft.forms))
        self._quotas = Quotas(words, linearizer.language.function_words, codec)
        # Several nodes can share a spelling, as two long addresses do. They get it in the draft's order.
        self._known: dict[str, list[Token]] = {}
        for index in flatten(draft.families, draft.tree.root):
            node = draft.tree.nodes[index]
            forms = (*reversed(linearizer.lexicon.cased_forms(node)), draft.forms[index])
            for spelling, form in {linearizer.spell(form): form for form in forms}.items():
                self._known.setdefault(spelling, []).append(Token(form, node))
        for marker in "[]*:#":
            self._known.setdefault(escape(marker, marker), [Token(marker, None)])

    def vocabulary(self) -> set[int]:
        """The tokens of the tree's words, in any form."""
        forms = [spell(form) for form in self.coverage.forms]
        words = self._codec.words(list({*self._known, *forms, *map(capitalize, forms), *map(str.upper, forms)}))
        return {token for word in words for token in word}

    def read(self, ids: Sequence[int]) -> list[Token]:
        """The words, with escaped and shortened ones spelled as their nodes have them."""
        tokens, seen = [], Counter[str]()
        for word in self._codec.text(ids).split():
            known = self._known.get(word) or [Token(word, None)]
            tokens.append(known[seen[word] % len(known)])
            seen[word] += 1
        return tokens

    def missing(self, tokens: list[Token]) -> int:
        return len(self.coverage.missing(token.form for token in tokens))

    def faults(self, tokens: list[Token]) -> int:
        """Missing words, and needless repeats: in search of a missing word the model may say a whole clause again."""
        # Short words and marks may be function words too, which the tree does not count.
        counts = Counter(token.form for token in tokens if token.node and len(token.form) > 3)
        repeats = sum(max(0, count - len(self._known.get(form, ()))) for form, count in counts.items() if count > 1)
        return self.missing(tokens) + (repeats + self.excess(tokens)) // _REPEATS_PER_FAULT

    def excess(self, tokens: list[Token]) -> int:
        """The words beyond a length that only a loop reaches."""
        return max(0, len(tokens) - self._longest)

    def costs(self, ids: Sequence[int], options: Iterable[int]) -> dict[int, float]:
        """What a hypothesis pays in all with each next token: by its quotas, and at its end for the words it lacks."""
        costs = self._quotas.costs(ids, options)
        if self._codec.end in costs:
            costs[self._codec.end] += MISSING_COST * self.missing(self.read(ids))
        return costs

    def candidate(self, tokens: list[Token], log_probability: float) -> Candidate:
        return Candidate(tokens, log_probability - MISSING_COST * self.missing(tokens))

    def ranked(self, hypotheses: list[Hypothesis]) -> list[Candidate]:
        """The sentences by their faults, and among equals in the order of the hypotheses."""
        candidates = (self.candidate(self.read(ended.tokens), ended.log_probability) for ended in hypotheses)
        return sorted(candidates, key=lambda candidate: self.faults(candidate.tokens))
