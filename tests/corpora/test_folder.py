"""Rebuilding a dataset's folder, and builder scripts that a user has changed."""

import json
import shutil
import tempfile
from pathlib import Path

import pytest
from forest import ROOT

from nlg_recipes.corpora.folder import new_dataset
from nlg_recipes.corpora.msr import build_msr
from nlg_recipes.errors import NlgError

# The superuser may write anywhere, so the builds after the first are made as nobody.
WITHOUT_PRIVILEGES = """
import os
from pathlib import Path

from nlg_recipes.corpora.msr import build_msr

build_msr(Path("first"), Path("zoo.conllu"))
if os.getuid() == 0:
    os.setuid(65534)
build_msr(Path("home/data"), Path("zoo.conllu"))
before = {path: path.is_file() and path.read_bytes() for path in Path("home").rglob("*")}
for locked, out in [("home/data", "home/data"), ("home/data/deep-zoo", "home/data"), ("home", "home/new/data")]:
    os.chmod(locked, 0o555)
    try:
        build_msr(Path(out), Path("zoo.conllu"), seed=1)
    except PermissionError as error:
        print(os.path.relpath(error.filename))
    os.chmod(locked, 0o755)
    assert before == {path: path.is_file() and path.read_bytes() for path in Path("home").rglob("*")}
"""


def test_a_folder_that_cannot_be_written_is_named_and_left_alone(python, sentence):
    with tempfile.TemporaryDirectory() as folder:  # pytest's folders are closed to other users
        Path(folder).chmod(0o777)
        (Path(folder) / "zoo.conllu").write_text(sentence("otter", "kettle"))
        done = python("-c", WITHOUT_PRIVILEGES, cwd=folder, preload=())
    assert done.stdout.split() == ["home/data", "home/data/deep-zoo", "home"]


def test_every_edit_of_the_card_outlasts_rebuilds(treebank, tmp_path, caplog):
    out, edits = tmp_path / "out", []
    for seed in (0, 1):
        build_msr(out, treebank, seed=seed)
    assert [path.name for path in out.glob("*.md")] == ["README.md"]
    assert not caplog.text
    card = (out / "README.md").read_text()
    for licence in ("mit", "cc0-1.0"):
        edits.append(card.replace("- unknown", f"- {licence}"))
        (out / "README.md").write_text(edits[-1])
        build_msr(out, treebank, seed=1)
    build_msr(out, treebank, seed=1)
    assert [path.read_text() for path in sorted(out.glob("*.md"))] == [*edits, card]
    assert caplog.text.count("the earlier card is kept as README.edited-") == 2


def test_the_card_of_an_older_build_is_kept_too(treebank, tmp_path):
    build_msr(tmp_path / "out", treebank)
    manifest = json.loads((tmp_path / "out/nlg_dataset.json").read_text())
    del manifest["card"]
    (tmp_path / "out/nlg_dataset.json").write_text(json.dumps(manifest))
    (tmp_path / "out/README.md").write_text("Licensed as MIT.")
    build_msr(tmp_path / "out", treebank)
    assert (tmp_path / "out/README.edited-1.md").read_text() == "Licensed as MIT."


def test_a_link_is_not_lost_and_a_file_managers_litter_is_no_obstacle(treebank, tmp_path):
    (tmp_path / "out").mkdir()
    for _ in range(2):
        (tmp_path / "out/Thumbs.db").touch()
        build_msr(tmp_path / "out", treebank)
    (tmp_path / "out/source").symlink_to(treebank)
    with pytest.raises(NlgError, match="holds source"):
        build_msr(tmp_path / "out", treebank)


def test_a_dataset_without_a_card_is_not_put_in_place(tmp_path):
    with pytest.raises(NlgError, match="calling `describe`"), new_dataset(tmp_path / "out", "mine"):
        pass
    assert not list(tmp_path.iterdir())


def test_a_copy_of_a_script_builds_the_same_until_a_line_is_changed(python, treebank, tmp_path, rows):
    script = Path(shutil.copy(ROOT / "dataset_builders/msr.py", tmp_path))
    python(script, "--source", treebank, "--out", tmp_path / "script", preload=())
    build_msr(tmp_path / "command", treebank)
    assert (tmp_path / "script/nlg_dataset.json").read_text() == (tmp_path / "command/nlg_dataset.json").read_text()
    line = "rows = msr.make_rows(part, pairs, seed)"
    script.write_text(script.read_text().replace(line, f"{line}; rows = (r for r in rows if 'otter' in r['tokens'])"))
    python(script, "--source", treebank, "--out", tmp_path / "script", preload=())
    assert {row["tokens"][1] for row in rows(tmp_path / "script", "deep-zoo")} == {"otter"}
