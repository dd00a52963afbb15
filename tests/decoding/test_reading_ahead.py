"""Guesses and the coming and going of sources save steps, and change no result."""

import random

import pytest
from forest import EXAMPLES

from nlg_recipes import Realizer, read_trees
from nlg_recipes.checkpoint.locating import locate
from nlg_recipes.checkpoint.settings import load_settings
from nlg_recipes.decoding import beam
from nlg_recipes.decoding.guesses import Guesser, Record
from nlg_recipes.engines.loading import load_engine

SOURCES = [
    "A [ subject the goats ] * ate [ object an onion ] .",
    "A it rains .",
    "A [ subject the old ferry ] * left [ object the island ] [ place at dawn ] .",
    "A [ subject my sister ] * paints boats .",
]


@pytest.fixture(scope="module")
def engine():
    return load_engine(locate("shallow"), load_settings(locate("shallow")), "cpu", "fp32")


@pytest.fixture
def steps(monkeypatch):
    """The number of sources in each step."""
    counts, step = [], beam._step

    def counted(engine, steps, searches, free_choices):
        counts.append(len(searches))
        step(engine, steps, searches, free_choices)

    monkeypatch.setattr(beam, "_step", counted)
    return counts


def search(engine, **options):
    sources = engine.codec.sources(SOURCES)
    found = beam.beam_search(engine, sources, sources, [20] * len(sources), 3, margin=9.0, **options)
    return [[(ended.tokens, pytest.approx(ended.score, abs=1e-3)) for ended in source] for source in found]


@pytest.mark.parametrize("frontier", [0.5, 99.0])
def test_a_draft_changes_no_hypothesis_be_it_right_or_wrong(engine, frontier):
    plain = search(engine, frontier=frontier, drafts=[[]] * len(SOURCES))
    right = [list(hypotheses[0][0]) for hypotheses in plain]
    wrong = [random.Random(0).sample(draft, len(draft)) for draft in right]
    assert max(map(len, plain)) > 1
    for drafts in (right, wrong):
        assert search(engine, frontier=frontier, drafts=drafts) == plain


def test_trees_whose_drafts_are_right_take_under_half_the_steps(steps, monkeypatch):
    realizer, trees = Realizer.from_pretrained(device="cpu", engine="fp32"), list(read_trees(EXAMPLES / "ud.conllu"))
    sentences, guessing = realizer(trees), len(steps)
    steps.clear()
    monkeypatch.setattr(Guesser, "guess", lambda *_: None)
    assert realizer(trees) == sentences
    assert guessing < len(steps) / 2


def test_a_source_that_waits_for_room_gets_the_same_hypotheses(engine, steps, monkeypatch):
    together = search(engine)
    assert steps[0] == len(SOURCES)
    for room, most in ((50, 2), (1, 1)):
        steps.clear()
        monkeypatch.setattr(engine, "batch_tokens", room)
        assert search(engine) == together
        assert max(steps) == most


def test_the_longest_context_says_what_follows_and_a_constraint_overrules_it():
    guesser = Guesser([1, 2, 3, 9, 2, 4], Record())
    assert [guesser.guess(tokens, None)[0] for tokens in [(), (1, 2), (9, 2), (7, 2)]] == [1, 3, 4, 3]
    assert guesser.guess((9, 2), {3, 5})[0] == 3
    assert guesser.guess((9, 2), {5}) == (5, 1.0)
    assert guesser.guess((7,), None) is None


def test_a_kind_of_guess_that_keeps_failing_loses_credit_with_every_source():
    record = Record()
    for _ in range(100):
        Guesser([1, 2], record).learn((1,), None, 5)
    assert Guesser([3, 4], record).guess((3,), None)[1] < 0.2
