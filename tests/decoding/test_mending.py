import random

import pytest
from forest import EXAMPLES
from transformers import AutoTokenizer

from nlg_recipes import Realizer, read_trees
from nlg_recipes.checkpoint.subword_codec import SubwordCodec
from nlg_recipes.decoding.free_text import MISSING_COST
from nlg_recipes.decoding.mending import Mending
from nlg_recipes.decoding.tree_decoder import TreeDecoder
from nlg_recipes.trees.coverage import Coverage
from nlg_recipes.trees.sentence import draft_tokens

TREES = list(read_trees(EXAMPLES / "deep.conllu"))


@pytest.mark.parametrize("seed", range(20))
def test_every_way_through_ends_keeps_the_other_words_and_pays_for_what_stays_out(tiny_bart, linearizers, seed):
    codec, linearizer = SubwordCodec(AutoTokenizer.from_pretrained(tiny_bart)), linearizers["deep", "nested"]
    rng = random.Random(seed)
    draft = linearizer.draft(rng.choice(TREES))
    whole, coverage = draft_tokens(draft), Coverage(draft.tree, linearizer.lexicon)
    lost = rng.sample([token for token in whole if token.node], 2)
    sentence = [token for token in whole if token not in lost]
    mending = Mending(draft, coverage, sentence, linearizer, lambda word: codec.words([word])[0], codec.end)
    state = mending.start()
    while (token := rng.choice(sorted(options := mending.options(state)))) != codec.end:
        assert token in mending.vocabulary
        state = mending.advance(state, token)
    words = [token.form for token in mending.words(state)]
    remaining = iter(map(str.lower, words))
    assert all(token.form.lower() in remaining for token in sentence if coverage.has(token.form))
    assert options[codec.end] >= MISSING_COST * len(coverage.missing(words))


MISPLACED = pytest.mark.xfail(reason="the question's subject is put in before `Why`", raises=AssertionError)


@pytest.mark.parametrize("place", [1, pytest.param(2, marks=MISPLACED)])
def test_the_model_puts_a_lost_noun_back_where_it_belongs(monkeypatch, place):
    realizer, search = Realizer.from_pretrained("deep", device="cpu"), TreeDecoder._search
    expected, lost = realizer(TREES), []

    def forgetful(*arguments):
        found = search(*arguments)
        for best, *_ in found:
            nouns = [token for token in best.tokens if token.node and token.node.upos == "NOUN"]
            lost.append(best.tokens.pop(best.tokens.index(nouns[-min(place, len(nouns))])))
        return found

    monkeypatch.setattr(TreeDecoder, "_search", forgetful)
    assert realizer(TREES) == expected
    assert len(lost) == len(TREES)


def test_a_sentence_past_mending_is_searched_for_again_and_no_other_is(monkeypatch):
    realizer, search = Realizer.from_pretrained("deep", device="cpu"), TreeDecoder._search
    expected, searched = realizer(TREES), []

    def breaking_off(decoder, parts, *arguments):
        found = search(decoder, parts, *arguments)
        if not searched:
            del max((best.tokens for best, *_ in found), key=len)[1:]
        searched.append(len(parts))
        return found

    monkeypatch.setattr(TreeDecoder, "_search", breaking_off)
    assert realizer(TREES) == expected
    assert searched == [len(TREES), 1]
