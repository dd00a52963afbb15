import re
import shlex

import pytest
from forest import EXAMPLES, ROOT, drafting

from nlg_recipes import Realizer, TreeEditor, read_trees
from nlg_recipes.checkpoint.locating import SHIPPED
from nlg_recipes.checkpoint.results import load_results
from nlg_recipes.metrics.sr import score_sr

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
