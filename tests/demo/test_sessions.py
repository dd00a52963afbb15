"""The tabs without a browser, on the shipped checkpoints' drafts."""

import logging
import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from pathlib import Path

import pytest
import yaml
from forest import EXAMPLES

from nlg_recipes import Check, NlgError, Verbalizer, demo, read_entries
from nlg_recipes.demo.checking import CheckingSession, TextError
from nlg_recipes.demo.inputs import Facts, collected_warnings, pasted_trees
from nlg_recipes.demo.models import Models
from nlg_recipes.demo.realizing import AUTOMATIC, RealizingSession
from nlg_recipes.demo.session import split_at
from nlg_recipes.demo.verbalizing import VerbalizingSession
from nlg_recipes.demo.word_edits import edited, feature_choices
from nlg_recipes.triples.verdicts import FactCheck

PAGE_EXAMPLES = yaml.safe_load(Path(demo.__file__).with_name("examples.yaml").read_text())
TREES = {name: example["tree"] for name, example in PAGE_EXAMPLES["trees"].items()}


@pytest.fixture(scope="module")
def models():
    return Models(fast=True)


def finished(session):
    while session.is_busy:
        session.advance()
    return session


def shown(session):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", session.render())).split())


def rows(count):
    return Facts("Paste", pasted="name,price\n" + "".join(f"Lamp {n},{n}\n" for n in range(count)), subject="name")


@pytest.mark.parametrize(
    ("name", "options"), [("triples.txt", {}), ("buildings.ttl", {}), ("products.csv", {"subject": "name"})]
)
def test_a_file_and_its_pasted_text_give_the_texts_of_the_pipeline(models, name, options):
    expected = Verbalizer.from_pretrained(fast=True)(read_entries(EXAMPLES / name, **options))
    pasted = "\ufeff" + (EXAMPLES / name).read_text().replace("\n", "\r\n")
    for facts in (Facts("File", file=str(EXAMPLES / name), **options), Facts("Paste", pasted=pasted, **options)):
        assert finished(VerbalizingSession(models, *facts)).download("txt").splitlines() == expected


@pytest.mark.parametrize("name", PAGE_EXAMPLES["facts"])
def test_every_example_of_facts_is_stated(models, name):
    session = finished(VerbalizingSession(models, *Facts(**PAGE_EXAMPLES["facts"][name])))
    assert all(facts.written.faithful and not facts.written.missing for facts in session.sets)


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        (Facts(table=[["", " ", ""]]), "table: no triples in it"),
        (Facts(table=[["a", "b", "c"], ["", "", ""], ["", "b", "c"]]), "table:3: the subject is empty"),
        (Facts("Paste", pasted="a | b | c\na | b"), "facts:2: a triple has a subject, a predicate and an object"),
        (Facts("Paste", pasted="a | b | c", sheet="x"), "facts: --sheet does not apply"),
        (Facts("Paste", pasted="x" * 6_000_000), "facts: it is over 5 MB"),
        (Facts("Paste", pasted=str(EXAMPLES / "triples.txt")), "facts:1: a triple has"),
        (rows(1001), "facts: it holds over 1,000 inputs"),
        (Facts("File"), "choose a file first"),
    ],
    ids=range(8),
)
def test_bad_facts_get_the_readers_message(facts, message):
    with pytest.raises(NlgError, match=f"^{message}"):
        facts.read()


def test_a_visitor_gets_only_their_own_warnings():
    with collected_warnings() as warnings, ThreadPoolExecutor() as other_visitor:
        other_visitor.submit(logging.getLogger("nlg_recipes.triples").warning, "theirs").result()
        Facts("Paste", pasted="subject,predicate,object,remark\na,b,c,d").read()
    assert [warning.split(": ", 1)[1] for warning in warnings] == ["these columns are not read: 'remark'"]


def test_many_sets_can_be_stopped_and_the_open_one_is_still_written(models):
    session = VerbalizingSession(models, *rows(60))
    session.work()
    session.act("pause")
    session.act("turn", pages=1)
    assert "2 of 60 sets written" in shown(finished(session))
    assert [number for number, text in enumerate(session.download("txt").splitlines()) if text] == [0, 5]
    session.act("pause")
    assert "60 of 60 sets written" in shown(finished(session))


def test_a_download_has_the_visitors_plan_and_no_formula(models):
    session = VerbalizingSession(models, *Facts("Paste", pasted="=A1 | price | 3\n=A1 | height | 4\n\nB | price | 5"))
    session.act("move", move="last", fact=0)
    assert finished(session).sets[0].written.plan == [[1], [0]]
    assert session.download("csv").splitlines()[1] == "1,'=A1,'=A1 has a height of 4. It has a price of 3."


def test_a_text_for_an_earlier_plan_is_not_shown_and_suggestions_differ(models):
    session = finished(VerbalizingSession(models, *Facts(**PAGE_EXAMPLES["facts"]["A product"])))
    plans = [session.sets[0].written.plan]
    for _ in range(3):
        session.act("suggest")
        assert (session.has_work, "stated" in shown(session)) == (True, False)
        plans.append(finished(session).sets[0].written.plan)
    assert len(set(map(repr, plans))) == 4
    session.act("reset")
    assert not session.has_work


def test_every_kind_of_fault_is_named_where_it_stands(models):
    table = [["Café", predicate, value] for predicate, value in zip("abcd", ["1", "2", "3", "N/A"], strict=True)]
    session = CheckingSession(models, "Cafe\u0301 is\n one.  It is <b>not</b> two. It is nice.", *Facts(table=table))
    wrong, missing = "It is <b>not</b> two.", FactCheck("missing", None)
    facts = [FactCheck("stated", "Café is one."), FactCheck("contradicted", wrong), missing, missing]
    session.check = Check(False, 0.2, facts, [wrong, "It is nice."])
    marked = f"Café is one. ✓ states 1 {wrong} ✗ contradicts 2 It is nice. ? unsupported ∅ missing 3 Café c 3 Facts"
    assert marked in shown(session)
    assert shown(session).endswith("N/A – no value")


def test_a_check_takes_one_set_and_a_text_of_bounded_length(models):
    with pytest.raises(NlgError, match="these are 2 sets"):
        CheckingSession(models, "A text.", *rows(2))
    with pytest.raises(TextError, match="over 20,000 characters"):
        CheckingSession(models, "A text. " * 3000, *rows(1))


def test_a_text_is_cut_at_whole_sentences_and_loses_nothing():
    pieces = split_at("Unit 2. it 2.  (a+b)\nit 2.", ["it 2.", "(a+b) it 2."])
    assert pieces == [("Unit 2. ", None), ("it 2.", "it 2."), ("  ", None), ("(a+b)\nit 2.", "(a+b) it 2.")]


def select(session, lemma):
    session.act("select", word=[node.lemma for node in session.history[-1].tree.nodes].index(lemma))
    return session.history[-1].choices


def test_other_words_follow_a_change_and_the_word_stays_selected(models):
    session = RealizingSession(models, TREES["A shallow tree"], AUTOMATIC)
    assert select(session, "loaf") == {"Number": ["Sing", "Plur"], "Definite": ["Def", "Ind"]}
    session.act("change", Number="Plur")
    session.act("change", lemma="knife")
    select(session, "sell")
    session.act("change", Tense="Fut")
    session.act("change", lemma="give")
    assert finished(session).sentence.text == "The baker will give warm knives to this child."
    with pytest.raises(NlgError, match="a lemma is a word"):
        session.act("change", lemma="")
    for _ in range(9):
        session.act("undo")
    assert finished(session).sentence.text == "The baker sells a warm loaf to this child."


def test_a_deep_tree_finds_its_model_and_is_changed_directly(models):
    session = RealizingSession(models, TREES["A UD question"] + "\n" + TREES["A deep tree"], AUTOMATIC)
    assert finished(session).sentence.text == "When did the last train leave Dunlow?"
    session.act("turn", pages=1)
    assert (session.model.name, list(select(session, "bridge"))) == ("deep", ["Number", "Definite"])
    session.act("change", lemma="church", Number="Plur")
    assert "churches" in finished(session).sentence.text
    with pytest.raises(NlgError, match="a deep tree needs a deep checkpoint"):
        RealizingSession(models, TREES["A deep tree"], "shallow")


def test_a_french_word_offers_its_own_features_and_others_agree():
    [tree] = pasted_trees(TREES["A French tree"])
    assert feature_choices(tree, "fr", 5) == {"Number": ["Sing", "Plur"], "Gender": ["Masc", "Fem"]}
    changed, word = edited(tree, "fr", 5, Number="Plur")
    numbers = {node.lemma: node.features.get("Number") for node in changed.nodes}
    assert (changed.nodes[word].lemma, numbers["le"], numbers["vendre"]) == ("épicier", "Plur", "Plur")


@pytest.mark.parametrize("name", TREES)
def test_every_example_of_a_tree_is_realized_whole(models, name):
    kind = PAGE_EXAMPLES["trees"][name]["track"], PAGE_EXAMPLES["trees"][name]["language"]
    if not (model := models.tree_model_for(*kind)):
        pytest.skip("no shipped checkpoint takes it, so the page does not offer it")
    sentence = finished(RealizingSession(models, TREES[name], model)).sentence
    assert (sentence.missing, bool(sentence.alternatives)) == ([], True)


def test_the_deepest_tree_is_drawn_and_a_larger_one_refused(models):
    def chain(words):
        return "".join(f"{n + 1}\tbox\t_\tNOUN\t_\t_\t{n}\t{'nmod' if n else 'root'}\t_\t_\n" for n in range(words))

    assert RealizingSession(models, chain(150), AUTOMATIC).render().count("<b>box</b>") == 150
    with pytest.raises(NlgError, match="over 150 words"):
        RealizingSession(models, chain(151), AUTOMATIC)


def test_a_draft_stands_alone_until_its_model_has_written(tiny_run, tiny_triple_run, tiny_checker):
    tiny = Models(str(tiny_triple_run("editor")), "counts", str(tiny_checker), [str(tiny_run())])
    facts, tree = VerbalizingSession(tiny, *rows(1)), RealizingSession(tiny, TREES["A UD question"], AUTOMATIC)
    draft = "Lamp 0 has a price of 0."
    assert re.match(f"Loading the model .* Edited text Draft by rule Copy {draft} .* waiting", shown(facts))
    assert re.match("Loading the model .* Draft .*Dunlow", shown(tree))
    # No text of a tiny editor passes the check.
    assert re.search(f"Edited text Copy {draft} .*the draft stands.* {draft} .* stated", shown(finished(facts)))
    assert re.match(f"Change a word.* Copy {re.escape(finished(tree).sentence.text)} ", shown(tree))


def test_a_model_that_cannot_load_says_why_and_the_draft_stays():
    session = VerbalizingSession(Models(model="shallow", tree_models=["deep"]), *rows(1))
    assert not finished(session).is_busy
    assert re.match("Error: .* was made for the task .* Lamp 0 has a price of 0", shown(session))


def test_a_misspelt_model_ends_the_command(nlg):
    done = nlg("demo", "--tree-model", "shalow", check=False)
    assert (done.returncode, done.stderr.startswith("error: 'shalow' is no shipped checkpoint")) == (1, True)
