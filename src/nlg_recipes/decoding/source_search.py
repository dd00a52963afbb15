"""One source's search, which has the model read ahead of its agenda along a guess.

What the model says of a guessed token is kept until the agenda asks for it. So a wrong guess costs time, and
changes no result.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, Protocol

from nlg_recipes.decoding.agenda import Agenda, Hypothesis
from nlg_recipes.decoding.guesses import Guesser

Tokens = tuple[int, ...]
# From a hypothesis's tokens and those that may follow, to what it pays in all if it goes on with each, in nats.
Costs = Callable[[Tokens, Iterable[int]], dict[int, float]]


class Constraint(Protocol):
    """A state machine over tokens, which says how one source's output may go on."""

    def start(self) -> Any:
        """The state before the first token."""

    def options(self, state: Any) -> dict[int, float]:
        """The tokens that may follow, each with a cost in nats."""

    def advance(self, state: Any, token: int) -> Any:
        """The state after one of those tokens."""


class Question(NamedTuple):
    """A row of a step: what may follow these tokens, and how likely is it?"""

    tokens: Tokens
    costs: dict[int, float] | None  # the constraint's options


class Answer(NamedTuple):
    prefix: Any  # the engine's record of the tokens
    costs: dict[int, float]
    log_probabilities: list[float]  # one for each of the costs


class SourceSearch:
    """It asks the model about hypotheses until its agenda has none left.

    Args:
        agenda: An empty one.
        prefix: The engine's empty prefix of the source.
        guesser: It says what to read ahead.
        end: The id of the end token.
        limit: The most tokens of an output without a constraint.
        constraint: What the output must obey.
        costs: What a hypothesis without a constraint pays.
    """

    def __init__(
        self,
        agenda: Agenda,
        prefix: Any,
        guesser: Guesser,
        end: int,
        limit: int,
        constraint: Constraint | None,
        costs: Costs | None,
    ) -> None:
        self.agenda, self._guesser, self._end, self._limit = agenda, guesser, end, limit
        self._constraint, self._costs = constraint, costs
        # The agenda's next hypotheses, each with its parent's prefix. The search is over when there is none.
        self.wanted = [(prefix, Hypothesis(0.0, 0.0, (), constraint.start() if constraint else None))]
        self.answers: dict[Tokens, Answer] = {}

    def runs(self, least_chance: float) -> Iterator[tuple[Any, list[Question]]]:
        """For each hypothesis that the model has yet to read, its parent's prefix, then itself and its guesses.

        Args:
            least_chance: A guess is read only if it is likelier than this to save a step.
        """
        for prefix, (_, _, tokens, state) in self.wanted:
            if tokens in self.answers:
                continue
            constraint, chance = self._constraint, 1.0
            run = [Question(tokens, constraint.options(state) if constraint else None)]
            while (constraint or len(tokens) < self._limit) and (guess := self._guesser.guess(*run[-1])):
                chance *= guess[1] ** len(self.wanted)  # a step is saved only if the rivals' guesses are right too
                if chance <= least_chance or guess[0] == self._end:
                    break
                tokens, state = (*tokens, guess[0]), constraint.advance(state, guess[0]) if constraint else None
                run.append(Question(tokens, constraint.options(state) if constraint else None))
            yield prefix, run

    def free_options(self, tokens: Tokens, likeliest: list[int]) -> dict[int, float]:
        # A model that is kept from ending where it wants to rambles.
        going_on = len(tokens) < self._limit and likeliest[0] != self._end
        return dict.fromkeys(likeliest if going_on else [self._end], 0.0)

    def go_on(self) -> None:
        """Take the agenda as far as the answers reach."""
        while self.wanted and all(hypothesis.tokens in self.answers for _, hypothesis in self.wanted):
            for _, hypothesis in self.wanted:
                prefix, costs, values = self.answers.pop(hypothesis.tokens)
                costs = self._costs(hypothesis.tokens, costs) if self._costs else costs
                choice = self.agenda.add(hypothesis, prefix, zip(costs, values, costs.values(), strict=True))
                self._guesser.learn(hypothesis.tokens, costs if self._constraint else None, choice)
            self.wanted = self.agenda.next_step()
