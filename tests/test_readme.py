import re
import shlex

import pytest
from forest import ROOT

from nlg_recipes.checkpoint.locating import SHIPPED, shipped_names
from nlg_recipes.checkpoint.results import load_results

README = (ROOT / "README.md").read_text()


@pytest.mark.parametrize(("command", "output"), re.findall(r"^\$ \./run nlg (.*)\n([^$`]+)", README, re.MULTILINE))
def test_the_output_shown_is_real(nlg, command, output):
    assert nlg(*shlex.split(command), cwd=ROOT).stdout == output


def test_an_output_is_shown():
    assert "\n$ ./run nlg realize examples/shallow.conllu\n" in README
    assert "\n$ ./run nlg verbalize examples/triples.txt\n" in README
    assert (ROOT / "examples/triples.txt").read_text() in README


@pytest.mark.parametrize("name", sorted({*shipped_names()} - {"checker"}))  # its figures are in docs/checking.md
def test_the_figures_are_the_recorded_ones(name):
    report = load_results(SHIPPED / name)["scores"]["test"]
    if name == "planner":
        assert f"**{report['subsets']['all']['pqm']:.3f}**" in README
    else:
        scores = report["treebanks"].values() if "treebanks" in report else [report["subsets"]["all"]]
        assert " | ".join(f"**{own['bleu']:.2f}**" for own in scores) in README


def test_links_lead_somewhere_and_every_page_is_listed():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("recipes/*.md")):
        for target in re.findall(r"\]\(([^)#:]+)[#)]", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
    assert all(f"(docs/{page.name})" in README for page in ROOT.glob("docs/*.md"))
