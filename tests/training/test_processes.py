"""Several processes, launched with the configs in accelerate_configs/."""

import json
import socket
import subprocess
import sys

import pytest
import yaml
from accelerate.commands.config.config_args import load_config_from_file
from forest import ROOT

from nlg_recipes.corpora.splits import open_split

# The recipe, with a note of what each process trains on, realizes and writes.
WATCHED = """
import json, os, runpy, sys
from pathlib import Path

import torch

from nlg_recipes import Realizer
from nlg_recipes.training.trainer import RecipeTrainer

seen = {"trained": [], "realized": [], "written": []}
step, stream = RecipeTrainer.training_step, Realizer.stream


def watched_step(trainer, model, batch, *rest):
    seen["world"] = torch.distributed.get_world_size()
    sources = [ids[mask.bool()].tolist() for ids, mask in zip(batch["input_ids"], batch["attention_mask"])]
    seen["trained"] += [[int(trainer.state.epoch + 1e-6), source] for source in sources]
    return step(trainer, model, batch, *rest)


def watched_stream(realizer, trees):
    trees = list(trees)
    seen["realized"].append([sorted(node.lemma for node in tree.nodes) for tree in trees])
    return stream(realizer, trees)


def watch_files(event, given):
    if event == "open" and "runs/two" in str(given[0]) and given[2] & (os.O_WRONLY | os.O_RDWR):
        seen["written"].append(Path(given[0]).name)


RecipeTrainer.training_step, Realizer.stream = watched_step, watched_stream
sys.addaudithook(watch_files)
runpy.run_path(sys.argv.pop(1), run_name="__main__")
Path(f"seen-{os.environ['RANK']}.json").write_text(json.dumps(seen))
"""


@pytest.mark.parametrize("name", ["cpu", "multi_cpu", "single_gpu", "multi_gpu", "multi_node"])
def test_accelerate_reads_each_config(name):
    config = load_config_from_file(str(ROOT / f"accelerate_configs/{name}.yaml"))
    assert (config.num_processes > 1, config.num_machines > 1) == (name.startswith("multi"), name == "multi_node")


def test_the_slurm_example_gives_each_machine_its_rank(tmp_path):
    """Slurm's two commands are stand-ins here, and `accelerate` only shows its arguments."""
    tools = {"scontrol": "echo first; echo second", "srun": 'SLURM_NODEID=1 "$@"', "accelerate": 'echo "$@"'}
    for name, body in tools.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    job = {"SLURM_JOB_NODELIST": "both", "SLURM_NNODES": "2", "SLURM_GPUS_ON_NODE": "4"}
    command = ["bash", ROOT / "accelerate_configs/multi_node.slurm", "recipes/pretrain.py", "a.yaml"]
    shown = subprocess.check_output(command, env={"PATH": f"{tmp_path}:/usr/bin:/bin", **job}, text=True)
    assert shown.endswith("--num_processes 8 --machine_rank 1 --main_process_ip first recipes/pretrain.py a.yaml\n")


def test_two_processes_share_the_examples_and_the_scoring_and_one_writes(tiny_settings, tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    keys = {"output_dir": "runs/two", "use_cpu": True, "max_dev_samples": 3, "max_report_samples": 7, "beams": 1}
    (tmp_path / "run.yaml").write_text(yaml.safe_dump(tiny_settings | keys))
    (tmp_path / "watched.py").write_text(WATCHED)
    launch = [sys.executable, "-m", "accelerate.commands.launch", "--main_process_port", str(port)]
    config = ["--main_process_ip", "127.0.0.1", "--config_file", ROOT / "accelerate_configs/multi_cpu.yaml"]
    done = subprocess.run(
        [*launch, *config, "watched.py", ROOT / "recipes/finetune.py", "run.yaml"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    first, second = (json.loads((tmp_path / f"seen-{rank}.json").read_text()) for rank in (0, 1))
    results = json.loads((tmp_path / "runs/two/results.json").read_text())
    assert first["world"] == second["world"] == results["training"]["processes"] == 2

    for epoch in (0, 1):
        shares = [[str(source) for number, source in seen["trained"] if number == epoch] for seen in (first, second)]
        assert all(shares)
        assert len(shares[0] + shares[1]) == len({*shares[0], *shares[1]}) == 32

    dev = [
        sorted(node["lemma"] for node in row["nodes"]) for row in open_split("sample", "shallow-sample", "validation")
    ]
    scored = [left + right for left, right in zip(first["realized"], second["realized"], strict=True)]
    assert scored == [[dev[0], dev[2], dev[5]]] * 2 + [dev[:7]] * 2  # after each epoch; the model, then its draft
    assert done.stdout.count("BLEU") == 1

    assert any("results.json" in name for name in first["written"])
    assert set(second["written"]) <= {"rng_state_1.pth"}
