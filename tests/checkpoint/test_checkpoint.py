import json
import re
import shutil

import pytest
from forest import EXAMPLES, ROOT
from huggingface_hub import ModelCard

from nlg_recipes import NlgError, Realizer
from nlg_recipes.checkpoint.locating import SHIPPED, shipped_names
from nlg_recipes.checkpoint.results import load_results
from nlg_recipes.checkpoint.settings import SETTINGS_FILE, load_settings
from nlg_recipes.cli import app
from nlg_recipes.hub.cards import model_card


@pytest.fixture
def folder(tiny_run, tmp_path):
    return shutil.copytree(tiny_run(), tmp_path / "model")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format_version": 2}, "has format version 2, and this release reads up to version 1"),
        ({"task": "planning"}, "was made for the task 'planning'"),
        ({"input_format": "novel"}, "is damaged"),
        ({"language": "Klingon"}, "a language is a code of two or three letters"),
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


def test_the_defaults_are_shipped():
    of_trees, of_triples = {"deep", "deep-pretrained", "shallow", "shallow-fr"}, {"editor", "planner", "realizer"}
    assert set(shipped_names()) == {"checker", *of_trees, *of_triples}
    assert shipped_names() == sorted(path.name for path in (ROOT / "model_cards").iterdir())


@pytest.mark.parametrize("name", shipped_names())
def test_a_shipped_checkpoint_is_small_pinned_and_has_its_card(name):
    results, settings = load_results(SHIPPED / name), load_settings(SHIPPED / name)
    assert sum(path.stat().st_size for path in (SHIPPED / name).iterdir()) <= 15_000_000
    assert (results.get("track") or settings.task, len(settings.base_revision)) == (name.partition("-")[0], 40)
    assert load_results(ROOT / "model_cards" / name) == results
    assert all(path.is_symlink() for path in (ROOT / "model_cards" / name).iterdir())
    for folder in (SHIPPED / name, ROOT / "model_cards" / name):
        assert (folder / "README.md").read_text() == model_card(results)
    assert ModelCard(model_card(results)).data.license == "cc-by-nc-sa-4.0"


@pytest.mark.parametrize("name", shipped_names())
def test_the_usage_on_a_card_runs(name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copy(EXAMPLES / ("french.conllu" if name == "shallow-fr" else "ud.conllu"), "trees.conllu")
    shutil.copy(EXAMPLES / "triples.txt", "triples.txt")
    shutil.copy(EXAMPLES / "texts.txt", "texts.txt")
    card = (SHIPPED / name / "README.md").read_text().replace("MODEL", name)
    command, program = (re.search(f"```{kind}\n(.*?)```", card, re.DOTALL)[1] for kind in ("sh", "python"))
    exec(program, {})
    app(command.split()[1:], standalone_mode=False)
    from_python, from_command = capsys.readouterr().out.split("\n", 1)
    expected = {"checker": "missing", "planner": "[", "realizer": "Skarvø Light", "editor": "Skarvø Light"}.get(
        name, "du soir" if name == "shallow-fr" else "night ferry"
    )
    assert expected in from_python
    assert expected in from_command


@pytest.mark.parametrize("name", ["shallow", "deep"])
def test_the_draft_still_scores_what_the_card_says(name, corpora):
    """A change to the features, the rules or the formats would silently change what a released model reads."""
    from nlg_recipes import read_trees
    from nlg_recipes.metrics.sr import score_sr

    (inputs,) = corpora.glob(f"sr20/{'T1' if name == 'shallow' else 'T2'}-dev/en_lines*")
    references = [" ".join(tree.tokens) for tree in read_trees(next(corpora.glob("ud-2.3/*/en_lines-ud-dev*")))]
    drafts = Realizer.from_pretrained(name, fast=True)(read_trees(inputs), tokens=True)
    recorded = load_results(SHIPPED / name)["scores"]["validation"]["treebanks"]["lines"]
    places = [place * recorded["of"] // recorded["sentences"] for place in range(recorded["sentences"])]
    bleu = score_sr([drafts[i] for i in places], [references[i] for i in places])["bleu"]
    assert bleu == pytest.approx(recorded["draft_bleu"], abs=1e-6)


def test_a_checkpoint_records_its_language_and_a_released_one_is_english(folder, tiny_triple_run):
    for made in (folder, tiny_triple_run("planner")):
        assert json.loads((made / SETTINGS_FILE).read_text())["language"] == load_results(made)["language"] == "en"
    assert [load_settings(SHIPPED / name).language for name in ("shallow", "planner")] == ["en", "en"]
