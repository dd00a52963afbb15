import re
import shlex

import pytest
from forest import ROOT

from nlg_recipes.hub.checkpoint import SHIPPED, shipped_names
from nlg_recipes.hub.results import load_results

README = (ROOT / "README.md").read_text()


@pytest.mark.parametrize(("command", "output"), re.findall(r"^\$ \./run nlg (.*)\n([^$`]+)", README, re.MULTILINE))
def test_the_output_shown_is_real(nlg, command, output):
    assert nlg(*shlex.split(command), cwd=ROOT).stdout == output


def test_an_output_is_shown():
    assert "\n$ ./run nlg realize examples/shallow.conllu\n" in README


@pytest.mark.parametrize("name", shipped_names())
def test_the_figures_are_the_recorded_ones(name):
    treebanks = load_results(SHIPPED / name)["scores"]["test"]["treebanks"].values()
    assert " | ".join(f"**{own['bleu']:.2f}**" for own in treebanks) in README


def test_links_lead_somewhere_and_every_page_is_listed():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("recipes/*.md")):
        for target in re.findall(r"\]\(([^)#:]+)[#)]", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
    assert all(f"(docs/{page.name})" in README for page in ROOT.glob("docs/*.md"))
