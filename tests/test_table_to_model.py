"""The way from a spreadsheet to a model, as docs/datasets.md shows it."""

import json
import re
import shlex
import shutil

from forest import EXAMPLES, ROOT


def test_the_documented_commands_train_on_a_users_table(nlg, tiny_triple_run, tmp_path):
    from datasets import load_dataset

    [block] = re.findall(r"```bash\n(nlg build triples .*?)```", (ROOT / "docs/datasets.md").read_text(), re.DOTALL)
    build, train, evaluate, verbalize = (shlex.split(line)[1:] for line in block.splitlines())
    shutil.copytree(EXAMPLES, tmp_path / "examples")

    assert "entries\ttrain\t8\tderived plans\n" in nlg(*build, cwd=tmp_path).stdout
    dataset = load_dataset(str(tmp_path / "data/trails"), cache_dir=str(tmp_path / "hf"))
    assert dataset.num_rows == {"train": 8, "validation": 1, "test": 1}

    # A tiny model takes the shipped one's place, and the instant planner that of the neural one.
    # Such a model writes on until its limit, so it is given little to write.
    planner = ["--planner", "counts"]
    small = ["--max_steps", 1, "--beams", 1, "--threads", 1, "--eval_strategy", "no", "--report_splits=[]"]
    nlg(*train, "--model", tiny_triple_run("realizer"), *small, cwd=tmp_path)
    assert "WebNLG 3.0" not in (tmp_path / "runs/trails/README.md").read_text()
    assert json.loads(nlg(*evaluate, "--json", *planner, cwd=tmp_path).stdout)["entries"] == 1
    (tmp_path / "examples/trails.csv").write_text("trail,region,text\nFern Walk,Marl Fen,\n")
    assert nlg(*verbalize, *planner, cwd=tmp_path).stdout.count("\n") == 1
