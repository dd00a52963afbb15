"""Beam search over many sources, with or without constraints.

`generate` keeps every beam of every sentence alive until the longest ends. Here a hypothesis far behind its
sentence's best is dropped, one a little behind waits until the best has fallen to its level, which it seldom does,
and a sentence that ends makes room for the next.
"""

import math
from collections.abc import Callable, Collection, Hashable, Sequence
from functools import partial
from itertools import islice

import torch

from nlg_recipes.decoding.agenda import Agenda, Hypothesis, Pruning
from nlg_recipes.decoding.guesses import Guesser, Record
from nlg_recipes.decoding.source_search import Answer, Constraint, Costs, SourceSearch
from nlg_recipes.engines.interface import Engine, Steps, Vocabularies

WIDE_MARGIN = 5.0  # nats behind the best, where a hypothesis is dropped
FRONTIER = 0.5  # nats; a narrower one takes fewer hypotheses through the model, but in more steps
# A step reads all of the decoder's weights, which costs about as much as so many rows do.
STEP_COST = 20
_OVERHEAD = 8  # tokens, counted beside each source's own, since even the shortest needs a few for its output


@torch.inference_mode()
def beam_search(
    engine: Engine,
    sources: Sequence[list[int]],
    vocabularies: Vocabularies,
    limits: Sequence[int],
    beams: int,
    constraints: Sequence[Constraint] | None = None,
    costs: Sequence[Costs] | None = None,
    reward: float = 0.0,
    margin: float = WIDE_MARGIN,
    is_acceptable: Callable[[int, Hypothesis], bool] | None = None,
    frontier: float = math.inf,
    outlook: Callable[[Hypothesis], Hashable] | None = None,
    drafts: Sequence[Sequence[int]] | None = None,
    width: int = 1,
) -> list[list[Hypothesis]]:
    """Each source's finished hypotheses, best first.

    Args:
        engine: What runs the model.
        sources: The token ids of each input.
        vocabularies: For each source, the tokens that its output may need.
        limits: For each source, the most tokens of its output. A free search ends there, or where the end is likeliest.
        beams: The most outlooks of a source that go on from one length.
        constraints: One for each source. With them, `limits`, `costs` and `reward` are not used.
        costs: For each source, what its hypotheses pay beside the model's log-probability.
        reward: What a hypothesis gains for each token, against the search's liking for short sentences.
        margin: How many nats behind its source's best of the same length a hypothesis is dropped.
        is_acceptable: Takes a source's index and a finished hypothesis. If it says yes, those behind it are given up.
        frontier: How many nats behind its source's best of any length a hypothesis waits, if the engine allows it.
        outlook: A hypothesis goes on only if it beats those before it of its length for which this is equal.
        drafts: For each source, tokens that its output is likely to repeat; by default its own. They only save time.
        width: How many times as wide as usual the search is. So many times fewer sources are under way together.
    """
    codec, record = engine.codec, Record()
    pruning = Pruning(beams, margin, frontier if engine.resumes else math.inf, 0.0 if constraints else reward)

    def begin(place: int, prefix: object) -> SourceSearch:
        constraint, limit = (constraints[place], 0) if constraints else (None, limits[place])
        agenda = Agenda(
            pruning,
            codec.end,
            limit // 2,  # or a loop would gain without end
            constraint.advance if constraint else lambda *_: None,
            # Hypotheses that differ in case alone would crowd other orders out of the beam.
            outlook or (lambda hypothesis: tuple(map(codec.uncased, hypothesis.tokens))),
            partial(is_acceptable or (lambda *_: False), place),
        )
        guesser = Guesser((drafts or sources)[place], record)
        return SourceSearch(agenda, prefix, guesser, codec.end, limit, constraint, costs[place] if costs else None)

    sizes, budget = [len(source) + _OVERHEAD for source in sources], engine.batch_tokens // width
    queue = sorted(range(len(sources)), key=sizes.__getitem__)  # taken from the end, so that the longest is not last
    steps = engine.start(min(budget, sum(sizes)))
    live, found = dict[int, SourceSearch](), dict[int, list[Hypothesis]]()
    while queue or live:
        room = budget - sum(sizes[place] for place in live)
        # The encoder is slow on a few tokens, so room is left to add up.
        if not live or (engine.resumes and room >= budget // 4):
            new = _admit(queue, sizes, room, at_least_one=not live)
            prefixes = steps.encode([sources[place] for place in new], [vocabularies[place] for place in new])
            live.update(zip(new, map(begin, new, prefixes), strict=True))
            del prefixes  # the engine keeps a source for as long as a prefix of it is held
        _step(engine, steps, live.values(), 0 if constraints else beams + 1)
        for place in [place for place, search in live.items() if not search.wanted]:
            found[place] = live.pop(place).agenda.finished
    return [found[place] for place in range(len(sources))]


def _admit(queue: list[int], sizes: list[int], room: int, at_least_one: bool) -> list[int]:
    """Take from the queue's end what fits into the room."""
    taken: list[int] = []
    while queue and (sizes[queue[-1]] <= room or (at_least_one and not taken)):
        taken.append(queue.pop())
        room -= sizes[taken[-1]]
    return taken


def _step(engine: Engine, steps: Steps, searches: Collection[SourceSearch], free_choices: int) -> None:
    """Have the model answer every search. Without constraints, each row has its `free_choices` likeliest tokens."""
    # A wrong guess wastes a row, and a right one saves its source's share of a step.
    least_chance = len(searches) / (len(searches) + STEP_COST) if engine.resumes else 1.0
    parents, runs, asked, rows = [], [], [], list[int]()
    for search in searches:
        for parent, questions in search.runs(least_chance):
            run = [token for tokens, _ in questions for token in tokens[-1:] or engine.opening]
            parents.append(parent)
            runs.append(run)
            asked += [(search, question) for question in questions]
            last = (rows[-1] if rows else -1) + len(run)  # of an opening's rows, only the last is asked about
            rows += range(last - len(questions) + 1, last + 1)
    prefixes = steps.read(parents, runs)
    likeliest = steps.likeliest(free_choices) if free_choices else []
    options = [
        costs or search.free_options(tokens, likeliest[row])
        for row, (search, (tokens, costs)) in zip(rows, asked, strict=True)
    ]
    repeated = [row for row, costs in zip(rows, options, strict=True) for _ in costs]
    values = iter(steps.log_probabilities(repeated, [token for costs in options for token in costs]))
    for row, (search, question), costs in zip(rows, asked, options, strict=True):
        search.answers[question.tokens] = Answer(prefixes[row], costs, list(islice(values, len(costs))))
    for search in searches:
        search.go_on()
