import json
import shutil

import pytest
from forest import ROOT
from huggingface_hub import ModelCard

from nlg_recipes import NlgError, Realizer
from nlg_recipes.hub.cards import model_card
from nlg_recipes.hub.checkpoint import SETTINGS_FILE, SHIPPED, Settings, shipped_names
from nlg_recipes.hub.results import load_results


@pytest.fixture
def folder(tiny_run, tmp_path):
    return shutil.copytree(tiny_run(), tmp_path / "model")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format_version": 2}, "has format version 2, and this release reads up to version 1"),
        ({"task": "planning"}, "was made for the task 'planning'"),
        ({"input_format": "novel"}, "is damaged"),
        ({"base_model": "."}, "cannot load the model"),
    ],
)
def test_settings_that_do_not_fit_are_refused(folder, changes, message):
    (folder / SETTINGS_FILE).write_text(json.dumps(json.loads((folder / SETTINGS_FILE).read_text()) | changes))
    with pytest.raises(NlgError, match=message):
        Realizer.from_pretrained(folder)


@pytest.mark.parametrize("name", [SETTINGS_FILE, "adapter_model.safetensors", "adapter_config.json"])
def test_a_file_cut_short_is_refused(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:100])
    with pytest.raises(NlgError, match=r"is damaged|cannot load"):
        Realizer.from_pretrained(folder)


def test_a_card_shows_a_users_text_as_text(tiny_run):
    results = load_results(tiny_run())
    results["config"]["credits"] = "<script>\n# *loud*"
    treebanks = results["scores"]["validation"]["treebanks"]
    treebanks["a|b"] = treebanks.pop("sample")
    card = ModelCard(model_card(results))
    assert r"&lt;script&gt; \# \*loud\*" in card.text
    assert r"| a\|b |" in card.text
    assert {result.dataset_name for result in card.data.eval_results} == {"a|b"}
    assert results["base_model"] not in str(card)


def test_the_default_is_shipped():
    assert "shallow" in shipped_names()
    assert shipped_names() == sorted(path.name for path in (ROOT / "model_cards").iterdir())


@pytest.mark.parametrize("name", shipped_names())
def test_a_shipped_checkpoint_is_small_pinned_and_has_its_card(name):
    results, settings = load_results(SHIPPED / name), Settings.load(SHIPPED / name)
    assert sum(path.stat().st_size for path in (SHIPPED / name).iterdir()) <= 15_000_000
    assert (settings.linearizer.track, settings.base_model, len(settings.base_revision)) == (
        name,
        "facebook/bart-base",
        40,
    )
    assert load_results(ROOT / "model_cards" / name) == results
    for folder in (SHIPPED / name, ROOT / "model_cards" / name):
        assert (folder / "README.md").read_text() == model_card(results)
    assert ModelCard(model_card(results)).data.license == "cc-by-nc-sa-4.0"


@pytest.mark.parametrize("name", shipped_names())
def test_the_draft_still_scores_what_the_card_says(name, corpora):
    """A change to the features, the rules or the formats would silently change what a released model reads."""
    from nlg_recipes import read_trees
    from nlg_recipes.metrics.sr import score_sr

    (inputs,) = corpora.glob(f"sr20/{'T1' if name == 'shallow' else 'T2'}-dev/en_lines*")
    references = [" ".join(tree.tokens) for tree in read_trees(next(corpora.glob("ud-2.3/*/en_lines-ud-dev*")))]
    bleu = score_sr(Realizer.from_pretrained(name, fast=True)(read_trees(inputs), tokens=True), references)["bleu"]
    recorded = load_results(SHIPPED / name)["scores"]["validation"]["treebanks"]["lines"]["draft_bleu"]
    assert bleu == pytest.approx(recorded, abs=1e-6)
