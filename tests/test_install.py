"""The package as pip installs it, away from the checkout. Its dependencies are those of this environment."""

import os
import shutil
import subprocess
import sys

import pytest
import yaml
from forest import EXAMPLES, ROOT

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
ALONE = ["--no-deps", "--no-build-isolation", "--no-index"]


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.glob("nlg_recipes/**/*") if path.is_file()}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of what a commit of the checkout would hold."""
    folder = tmp_path_factory.mktemp("source")
    shutil.copytree(ROOT / "src", folder / "src", ignore=shutil.ignore_patterns("__pycache__", "*.egg-info"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=no"]
    for command in (["init"], ["add", "."], ["commit", "--no-verify", "-m", "All"]):
        run(*git, *command)
    return folder


@pytest.fixture(scope="module")
def installed(source, tmp_path_factory):
    wheels, target = tmp_path_factory.mktemp("wheels"), tmp_path_factory.mktemp("installed")
    run(*PIP, "wheel", *ALONE, "--wheel-dir", wheels, source)
    run(*PIP, "install", *ALONE, "--no-compile", "--target", target, *wheels.glob("*.whl"))
    return target


def test_a_wheel_and_a_git_url_install_every_file(source, installed, tmp_path):
    run(*PIP, "install", *ALONE, "--no-compile", "--target", tmp_path, f"git+{source.as_uri()}")
    assert files(installed) == files(tmp_path) == files(source / "src")


def test_the_commands_work_from_the_wheel(installed, tiny_settings, tmp_path):
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(installed), "PYTHONDONTWRITEBYTECODE": "1"}}
    found = run(sys.executable, "-c", "import nlg_recipes; print(nlg_recipes.__file__)", **options)
    assert found.startswith(str(installed))

    def nlg(*arguments):
        return run(installed / "bin/nlg", *arguments, **options)

    assert nlg("realize", EXAMPLES / "deep.conllu").startswith("The night ferry carried two tired cyclists")
    assert "Skarvø Light" in nlg("verbalize", EXAMPLES / "triples.txt")
    nlg("build", "msr", "--source", installed / "nlg_recipes/sample", "--out", "data")
    (tmp_path / "run.yaml").write_text(yaml.safe_dump(tiny_settings | {"dataset": "data", "output_dir": "run"}))
    assert nlg("train", "run.yaml", "--max_steps", 1).startswith("sample validation: BLEU")
