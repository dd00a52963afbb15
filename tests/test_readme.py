import re
import shlex

import pytest
from forest import ROOT

from nlg_recipes.checkpoint.locating import SHIPPED, shipped_names
from nlg_recipes.checkpoint.results import load_results
from nlg_recipes.corpora.everyday import everyday_rows

README = (ROOT / "README.md").read_text()


@pytest.mark.parametrize(("command", "output"), re.findall(r"^\$ \./run nlg (.*)\n([^$`]+)", README, re.MULTILINE))
def test_the_output_shown_is_real(nlg, command, output):
    assert nlg(*shlex.split(command), cwd=ROOT).stdout == output


def test_an_output_is_shown():
    assert "\n$ ./run nlg realize examples/shallow.conllu\n" in README
    assert "\n$ ./run nlg verbalize examples/product.txt\n" in README
    assert (ROOT / "examples/product.txt").read_text() in README


def shown_command(start):
    return shlex.split(re.search(rf"^{start}.*", README, re.MULTILINE)[0], comments=True)


def shown_program(holding):
    return next(code for code in re.findall(r"```python\n(.*?)```", README, re.DOTALL) if holding in code)


def test_the_dataset_is_built_and_opened(nlg, python, tmp_path):
    nlg(*shown_command("nlg build")[1:], cwd=tmp_path)
    printed = python("-c", shown_program("load_dataset"), cwd=tmp_path).stdout
    assert printed == " ".join(everyday_rows("train")[0]["sentences"]) + "\n"


def test_the_recipe_is_launched(python, tiny_bart, tmp_path):
    *launcher, script = shown_command("accelerate launch")
    assert launcher == ["accelerate", "launch"]
    small = ["--model", tiny_bart, "--max_steps", 1, "--max_dev_samples", 1, "--max_report_samples", 1]
    python("-m", "accelerate.commands.launch", ROOT / script, *small, cwd=tmp_path)
    assert load_results(tmp_path / "runs/sample-pretrain")["training"]["steps"] == 1


def test_the_checkpoints_write_and_check(python):
    text, verdict = python("-c", shown_program("Checker"), preload=("torch",)).stdout.splitlines()
    assert ("45 g" in text, "not contain nuts" in text, verdict) == (True, True, "False")


# The checker's figures are in docs/checking.md, and the pre-trained adapter has no test scores.
@pytest.mark.parametrize("name", sorted({*shipped_names()} - {"checker", "deep-pretrained"}))
def test_the_figures_are_the_recorded_ones(name):
    report = load_results(SHIPPED / name)["scores"]["test"]
    if name == "planner":
        assert f"**{report['subsets']['all']['pqm']:.3f}**" in README
    else:
        scores = report["treebanks"].values() if "treebanks" in report else [report["subsets"]["all"]]
        assert " | ".join(f"**{row['bleu']:.2f}**" for row in scores) in README


def test_links_lead_somewhere_and_every_page_is_listed():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("recipes/*.md")):
        for target in re.findall(r"\]\(([^)#:]+)[#)]", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
    assert all(f"(docs/{page.name})" in README for page in ROOT.glob("docs/*.md"))
