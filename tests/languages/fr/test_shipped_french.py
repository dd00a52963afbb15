import re
import shlex

import pytest
from forest import EXAMPLES, ROOT, drafting, ud

from nlg_recipes import NlgError, Realizer, TreeEditor, read_trees
from nlg_recipes.checkpoint.locating import SHIPPED
from nlg_recipes.checkpoint.results import load_results
from nlg_recipes.metrics.sr import score_sr
from nlg_recipes.trees.shallow import to_shallow

TREES = list(read_trees(EXAMPLES / "french.conllu"))


def test_the_output_in_the_docs_is_real(nlg):
    command, output = re.search(
        r"```sh\n(.*?)```\n\n```\n(.*?)```", (ROOT / "docs/languages.md").read_text(), re.S
    ).groups()
    done = nlg(*shlex.split(command, comments=True)[1:], "--fast", cwd=ROOT)
    assert (done.stdout, done.stderr) == (output, "")
    assert output.splitlines() == [tree.text for tree in TREES]


def test_the_sentence_follows_an_edit():
    editor = TreeEditor(TREES[0], language="fr")
    editor.change("bac", Number="Plur")
    editor.change("conduire", Tense="Fut")
    editor.change("village", lemma="école", Gender="Fem")
    assert drafting("shallow-fr")(editor.tree) == ["Les bacs du soir conduiront les élèves à l'école."]


PRESENT = "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"
MALE = "Gender=Masc|Number=Sing"
CAT = f"le/DET/_/2/det/{MALE} chat/NOUN/_/{{}}/nsubj/{MALE}"
EATS = ud(f"{CAT.format(3)} manger/VERB/_/0/root/{PRESENT} et/CCONJ/_/5/cc dormir/VERB/_/3/conj/{PRESENT}")
WHITE = ud(
    f"{CAT.format(4)} être/AUX/_/4/cop/{PRESENT} blanc/ADJ/_/0/root/{MALE} et/CCONJ/_/6/cc gris/ADJ/_/4/conj/{MALE}"
)
LEFT = ud(f"{CAT.format(4)} être/AUX/_/4/aux/{PRESENT} partir/VERB/_/0/root/{MALE}|Tense=Past|VerbForm=Part")
SEES = ud(
    f"il/PRON/_/2/nsubj/{MALE}|Person=3 voir/VERB/_/0/root/{PRESENT} un/DET/_/4/det/{MALE} chat/NOUN/_/2/obj/{MALE} "
    f"qui/PRON/_/6/nsubj/PronType=Rel dormir/VERB/_/4/acl:relcl/{PRESENT}"
)


@pytest.mark.parametrize(
    ("tree", "edit", "text"),
    [
        (EATS, lambda editor: editor.change("chat", Number="Plur"), "Les chats mangent et dorment"),
        (EATS, lambda editor: editor.change("manger", Tense="Imp"), "Le chat mangeait et dormait"),
        (EATS, lambda editor: editor.add("manger", "conj", "boire", "VERB"), "Le chat mange, dort et boit"),
        (WHITE, lambda editor: editor.change("chat", "maison"), "La maison est blanche et grise"),
        (LEFT, lambda editor: editor.change("chat", "fille", Number="Plur"), "Les filles sont parties"),
        (LEFT, lambda editor: editor.add("chat", "conj", "Léa", "PROPN"), "Le chat et Léa sont partis"),
        (SEES, lambda editor: editor.change("chat", Number="Plur"), "Il voit des chats qui dorment"),
        (SEES, lambda editor: editor.change("il", "nous"), "Nous voyons un chat qui dort"),
    ],
)
def test_agreement_follows_an_edit(tree, edit, text):
    edit(editor := TreeEditor(tree, language="fr"))
    assert drafting("shallow-fr")(editor.tree) == [text]


def test_a_misspelt_feature_is_refused():
    with pytest.raises(NlgError, match="such as Number=Plur"):
        TreeEditor(EATS, language="fr").change("chat", Number="plural")


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("un/DET/_/2/det/Number=Plur cerise/NOUN/_/0/root", "Des cerises"),
        ("un/DET/_/2/det cerise/NOUN/_/0/root/Number=Plur", "Des cerises"),
        ("un/DET/_/2/det cerise/NOUN/_/0/root vert/ADJ/_/2/amod/Number=Sing", "Une cerise verte"),
        (
            "le/DET/_/2/det fille/NOUN/_/3/nsubj/Number=Plur "
            "rire/VERB/_/0/root/Mood=Ind|Tense=Pres|VerbForm=Fin ./PUNCT/_/3/punct",
            "Les filles rient.",
        ),
    ],
)
def test_features_that_a_tree_leaves_out_come_from_the_words_that_agree(words, text):
    assert drafting("shallow-fr")([ud(words), to_shallow(ud(words)).without_answers()]) == [text, text]


def test_english_trees_get_a_warning(caplog):
    Realizer.from_pretrained("shallow-fr", fast=True)(read_trees(EXAMPLES / "ud.conllu"))
    assert "the checkpoint is for French, and these trees seem to be in another language" in caplog.messages


def test_the_draft_still_scores_what_the_card_says(corpora):
    """A change to the features, the rules or the dictionary would silently change what the model reads."""
    inputs, references = (
        read_trees(next(corpora.glob(f"french/{part}/fr_partut-ud-test*"))) for part in ("sr20/T1-test", "ud-2.3/*")
    )
    drafts = drafting("shallow-fr")(inputs, tokens=True)
    recorded = load_results(SHIPPED / "shallow-fr")["scores"]["test"]["treebanks"]["partut"]["draft_bleu"]
    assert score_sr(drafts, [" ".join(tree.tokens) for tree in references])["bleu"] == pytest.approx(recorded, abs=1e-6)
