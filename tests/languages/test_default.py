"""A language without a folder, from its treebank to its sentences."""

import json
import random

import pytest
from forest import EXAMPLES, drafting, long_tree, obeys_lin, ud, ud_trees
from hypothesis import given

from nlg_recipes import Realizer, TreeEditor, read_trees
from nlg_recipes.checkpoint.results import load_results
from nlg_recipes.corpora.msr import build_msr
from nlg_recipes.corpora.splits import open_split
from nlg_recipes.decoding.guided_constraint import FORM_COST, ORDER_WEIGHT, GuidedConstraint
from nlg_recipes.errors import NlgError
from nlg_recipes.hub.cards import model_card
from nlg_recipes.languages import tree_language
from nlg_recipes.languages.default.inflection import Inflector, learn_rules
from nlg_recipes.training.tree_examples import fit_linearizers
from nlg_recipes.trees.draft import flatten
from nlg_recipes.trees.formats.reader import parse_trees
from nlg_recipes.trees.linearizer import Linearizer
from nlg_recipes.trees.shallow import to_shallow
from nlg_recipes.trees.tree import Node, Token

NOUNS = ["gatto", "libro", "tavolo", "vaso", "orso", "albero", "amo", "ovino"]
VERBS = ["cantare", "parlare", "saltare", "volare"]


def italian(noun, verb, owner, plural=False):
    """As "Il gatto del vaso canta.", or "L'orso dell'amo canta."."""
    number = "Plur" if plural else "Sing"
    article = "i" if plural else "l'" if noun[0] in "aeiou" else "il"
    inner, contracted = ("l'", "dell'") if owner[0] in "aeiou" else ("il", "del")
    subject, predicate = noun[:-1] + "i" if plural else noun, verb[:-2] + "no" * plural
    text = f"{article.capitalize()} {subject} {contracted} {owner} {predicate}.".replace("' ", "'")
    words = [
        f"1 {article.capitalize()} il DET _ Number={number} 2 det",
        f"2 {subject} {noun} NOUN _ Number={number} 6 nsubj",
        f"3-4 {contracted} _ _ _ _ _ _",
        "3 di di ADP _ _ 5 case",
        f"4 {inner} il DET _ Number=Sing 5 det",
        f"5 {owner} {owner} NOUN _ Number=Sing 2 nmod",
        f"6 {predicate} {verb} VERB _ Number={number}|VerbForm=Fin 0 root",
        "7 . . PUNCT _ _ 6 punct",
    ]
    return f"# text = {text}\n" + "".join("\t".join([*word.split(), "_", "_"]) + "\n" for word in words) + "\n"


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("italian"), random.Random(0)
    for split, size in (("train", 90), ("dev", 2)):
        sentences = (italian(*map(rng.choice, (NOUNS, VERBS, NOUNS)), rng.random() < 0.3) for _ in range(size))
        (folder / f"it_toy-ud-{split}.conllu").write_text("".join(sentences))
    description = build_msr(folder / "msr", folder, language="IT")
    assert ({split.config for split in description.splits}, description.language) == ({"shallow-toy"}, "it")
    return str(folder / "msr")


@pytest.fixture(scope="module")
def rows(dataset):
    return {"toy": open_split(dataset, "shallow-toy", "train")}


@pytest.fixture(scope="module")
def linearizer(rows):
    """As a checkpoint gives it back."""
    stored = json.loads(json.dumps(fit_linearizers(rows, "nested")[0].to_json()))
    return Linearizer.from_json(stored, tree_language(stored["language"]))


@pytest.mark.parametrize(
    "words", [("lupo", "ballare", "prato", True), ("asino", "lottare", "orto"), ("topo", "girare", "ago")]
)
def test_new_words_are_inflected_elided_contracted_and_spaced(linearizer, words):
    (tree,) = parse_trees(italian(*words))
    assert Realizer(linearizer)(to_shallow(tree).without_answers()) == [tree.text]


def test_a_prefix_is_learnt_and_new_tags_take_the_nearest_rules():
    verbs = [("machen", "gemacht"), ("sagen", "gesagt"), ("holen", "geholt")]
    inflect = Inflector(
        learn_rules(Node(lemma, "VERB", "_", "VerbForm=Part", 0, "root", 0, form) for lemma, form in verbs)
    )
    assert inflect("kaufen", "VERB", "_", "Aspect=Perf|VerbForm=Part") == ("gekauft",)
    assert inflect("Haus", "NOUN", "_", "Number=Plur") == ("Haus",)


def test_a_language_without_spaces_gets_none():
    tree = ud("猫/NOUN/_/2/nsubj 睡/VERB/_/0/root 。/PUNCT/_/2/punct")
    chinese = tree_language("zh").learn([(tree, "猫睡。")])
    assert chinese.natural_text([Token(word, tree.nodes[0]) for word in ("狗", "跑", "！")]) == "狗跑！"


@given(ud_trees(most=20))
def test_any_tree_is_drafted_whole_by_its_lin_whatever_its_order(linearizer, tree):
    draft = linearizer.draft(tree)
    assert sorted(draft.words()) == list(range(len(tree)))
    assert obeys_lin(draft.tree, draft.words())
    shuffled = to_shallow(tree).without_answers().shuffled(random.Random(0))
    assert linearizer.source(linearizer.draft(shuffled)) == linearizer.source(draft)
    assert all(move.cost >= 0 for move in linearizer.drafter.score(draft)[1])


@pytest.mark.parametrize("shape", ["chain", "star", "bush"])
def test_a_huge_tree_is_drafted(linearizer, shape):
    assert len(linearizer.draft(long_tree(1500, shape)).words()) == 1500


def test_the_search_pays_what_the_draft_would_lose(linearizer):
    draft = linearizer.draft(parse_trees(italian("lupo", "ballare", "prato"))[0])
    moves = linearizer.drafter.score(draft)[1]
    forms = [[(form, [10 + index]), ("other", [50 + index])] for index, form in enumerate(draft.forms)]
    constraint = GuidedConstraint(draft, moves, forms, 2)

    def cost(tokens):
        state = constraint.start()
        for token in tokens:
            state = constraint.advance(state, token)
        return constraint.options(state)[2]

    first, *rest = tokens = [10 + index for index in draft.words()]
    assert (cost(tokens), cost([first + 40, *rest])) == (0, FORM_COST)
    draft.families[moves[0].head] = moves[0].family
    moved = flatten(draft.families, draft.tree.root)
    assert cost([10 + index for index in moved]) == pytest.approx(ORDER_WEIGHT * moves[0].cost)


def test_an_edit_spreads_to_the_words_that_agree(linearizer):
    editor = TreeEditor(italian("lupo", "ballare", "prato"), language="it")
    editor.change("lupo", Number="Plur")
    assert Realizer(linearizer)(editor.tree) == ["I lupi del prato ballano."]


def test_going_on_keeps_what_was_learnt_but_not_from_another_language(linearizer, rows):
    few, sentence = {"toy": rows["toy"].select([0])}, italian("lupo", "ballare", "orto", True)
    assert Realizer(fit_linearizers(few, "nested", linearizer)[0])(sentence) == Realizer(linearizer)(sentence)
    english = {"sample": open_split("sample", "shallow-sample", "train")}
    assert fit_linearizers(english, "nested", linearizer)[0].language.code == "en"
    with pytest.raises(NlgError, match="one language, not on en and it"):
        fit_linearizers(english | rows, "nested")


def test_the_usual_recipe_trains_it(dataset, tiny_run):
    folder = tiny_run(dataset=dataset, configs=["shallow-toy"], max_steps=1)
    realizer, results = Realizer.from_pretrained(folder), load_results(folder)
    assert (realizer.language, results["language"]) == ("it", "it")
    assert "# Italian surface realizer" in model_card(results)
    (sentence,) = realizer.stream(italian("lupo", "ballare", "prato"))
    assert (len(sentence.tokens), sentence.missing) == (7, [])


def test_trees_in_another_language_get_one_warning(caplog, tmp_path):
    french = list(read_trees(EXAMPLES / "french.conllu"))
    Realizer(drafting()._linearizer)([*read_trees(EXAMPLES / "ud.conllu")] * 3 + french[:1])
    assert not caplog.messages
    Realizer(drafting()._linearizer)(french * 3)
    assert caplog.messages == ["the checkpoint is for English, and these trees seem to be in another language"]
    build_msr(tmp_path / "out", EXAMPLES / "french.conllu")
    assert caplog.messages[1].endswith("does not seem to be English; name its --language")


@pytest.mark.parametrize(("language", "message"), [("French", "two or three letters"), ("de", "no German treebank")])
def test_a_language_that_cannot_be_built_is_refused(tmp_path, monkeypatch, language, message):
    monkeypatch.delenv("NLG_DATA", raising=False)
    with pytest.raises(NlgError, match=message):
        build_msr(tmp_path / "out", language=language)
