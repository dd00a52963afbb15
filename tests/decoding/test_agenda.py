"""The order of the search, on a model that is a table."""

import math
import random
from functools import cache
from itertools import product

import pytest

from nlg_recipes.decoding.agenda import Agenda, Hypothesis, Pruning

END, WORDS, LENGTH = 0, (1, 2, 3), 5


def random_model(seed):
    @cache
    def model(tokens):
        rng = random.Random(str((seed, tokens)))
        weights = {token: rng.random() ** 6 for token in (WORDS if len(tokens) < LENGTH else [END])}
        return {token: math.log(weight / sum(weights.values())) for token, weight in weights.items()}

    return model


def search(model, frontier, beams=1000, outlook=lambda hypothesis: hypothesis.tokens):
    """The best sentence, and every hypothesis that the model had to read."""
    agenda = Agenda(Pruning(beams, math.inf, frontier, 0.0), END, 0, lambda *_: None, outlook, lambda _: True)
    live, read = [Hypothesis(0.0, 0.0, (), None)], []
    while live:
        for hypothesis in live:
            agenda.add(hypothesis, len(read), [(*option, 0.0) for option in model(hypothesis.tokens).items()])
            read.append(hypothesis.tokens)
        chosen = agenda.next_step()
        assert all(read[row] == hypothesis.tokens[:-1] for row, hypothesis in chosen)
        live = [hypothesis for _, hypothesis in chosen]
    return agenda.finished[0].tokens, read


@pytest.mark.parametrize("seed", range(20))
def test_waiting_finds_the_likeliest_of_all_sentences_and_reads_far_fewer(seed):
    model = random_model(seed)
    sentences = product(WORDS, repeat=LENGTH)
    best = max(sentences, key=lambda tokens: sum(model(tokens[:place])[t] for place, t in enumerate(tokens)))
    (abreast, all_read), (waiting, read) = search(model, math.inf), search(model, 0.5)
    assert abreast == waiting == best
    assert 5 * len(read) < len(all_read)


def test_a_hypothesis_that_waited_wins_when_the_leader_meets_a_dead_end():
    table = {(): {1: -0.1, 2: -3.0}, (1,): {1: -0.1}, (1, 1): {END: -9.0}, (2,): {2: -0.1}, (2, 2): {END: -0.1}}
    assert search(table.get, 0.5) == ((2, 2), [(), (1,), (1, 1), (2,), (2, 2)])


@pytest.mark.parametrize("frontier", [0.0, 2.0, math.inf])
def test_no_more_than_the_beams_go_on_from_one_length(frontier):
    for seed in range(20):
        best, read = search(random_model(seed), frontier, beams=2)
        assert len(best) == LENGTH
        assert max(map([len(tokens) for tokens in read].count, range(LENGTH + 1))) <= 2


def test_of_hypotheses_with_one_outlook_only_the_best_goes_on():
    table = {(): {1: -0.1, 2: -0.2}, (1,): {3: -0.5}, (2,): {3: -0.1}, (2, 3): {END: 0.0}}
    best, read = search(table.get, math.inf, outlook=lambda hypothesis: hypothesis.tokens[-1])
    assert (best, read) == ((2, 3), [(), (1,), (2,), (2, 3)])


def test_all_that_end_in_one_step_are_kept_though_the_beam_is_full():
    agenda = Agenda(Pruning(2, 5.0, math.inf, 0.0), END, 0, lambda *_: None, lambda h: h.tokens, lambda _: False)
    agenda.add(Hypothesis(0.0, 0.0, (), None), 0, [(END, -0.1, 0.0), (1, -1.0, 0.0), (2, -2.0, 0.0)])
    for row, (_, hypothesis) in enumerate(agenda.next_step(), 1):
        agenda.add(hypothesis, row, [(END, 0.0, 0.0)])
    assert agenda.next_step() == []
    assert [ended.tokens for ended in agenda.finished] == [(), (1,), (2,)]
