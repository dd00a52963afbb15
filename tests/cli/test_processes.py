"""Commands in two real processes, and runs that go on from their finished parts."""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
from zoo import painted

ROOT = Path(__file__).parents[2]
BAD = "1\towl\t_\tNOUN\tNNS\t_\t9\tnsubj\t_\t_\n\n"
# Runs each line of a file as a command, in one pair of processes, and notes who worked on how many parts.
SEVERAL_COMMANDS = """
import contextlib, os, sys
from nlg_recipes import cli
from nlg_recipes.cli import processes

rank, attempt = processes._join(), processes._attempt
processes._join, leave, processes._leave = lambda: rank, processes._leave, lambda: None

def noted(job, pipeline, part):
    print(*[sys.argv[1]] * bool(part), file=worked, flush=True)
    return attempt(job, pipeline, part)

processes._attempt, worked = noted, open(f"worked-{rank}", "w")
for number, line in enumerate(open("commands")):
    sys.argv[1:] = line.split()
    with open(f"out-{number}-{rank}", "w") as out, contextlib.redirect_stdout(out):
        try:
            cli.main()
        except SystemExit as stop:
            print(stop.code)
leave()
"""


def owls(count):
    # Long lines, so that a part's are more than a pipe holds.
    return "".join(f"1\t{'o' * 200}wl{number}\t_\tX\t_\t_\t0\troot\t_\t_\n\n" for number in range(count))


def lamps(count):
    return "".join(f"Lamp {number} | weight | {number} kg\nLamp {number} | owner | Ida\n\n" for number in range(count))


@pytest.fixture
def port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return str(probe.getsockname()[1])


@pytest.fixture
def machines(port, tmp_path):
    """Start `python ARGUMENTS` twice, as on two machines, where no launcher ends one process with the other."""

    @contextmanager
    def start(*arguments):
        world = {"WORLD_SIZE": "2", "LOCAL_RANK": "0", "MASTER_ADDR": "127.0.0.1", "MASTER_PORT": port}
        options = {"cwd": tmp_path, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        pair = [
            subprocess.Popen([sys.executable, *arguments], env=os.environ | world | {"RANK": rank}, **options)
            for rank in "01"
        ]
        try:
            yield pair
        finally:
            for process in pair:
                with process:
                    process.kill()

    return start


@pytest.fixture(autouse=True)
def _loopback(monkeypatch):
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", next(name for name in psutil.net_if_addrs() if name.startswith("lo")))


def test_accelerate_launch_writes_what_one_process_writes(nlg, port, tmp_path):
    trees = BAD + owls(1500) + BAD + painted("walrus", "door") * 700 + BAD
    arguments = ["realize", "-", "--fast", "--submission", "--skip-invalid"]
    launch = [sys.executable, "-m", "accelerate.commands.launch", "--main_process_port", port]
    config = ["--main_process_ip", "127.0.0.1", "--config_file", ROOT / "accelerate_configs/multi_cpu.yaml"]
    command = [*launch, *config, "-m", "nlg_recipes", *arguments]
    shared = subprocess.run(command, input=trees, cwd=tmp_path, capture_output=True, text=True, timeout=600)
    assert (shared.returncode, shared.stdout) == (0, nlg(*arguments, stdin=trees).stdout), shared.stderr
    assert shared.stderr.count("3 bad trees were skipped") == 1


def test_each_command_is_shared_and_ends_as_in_one_process(nlg, machines, tiny_checker, tmp_path):
    files = {
        "lamps.txt": lamps(1100),
        "few.txt": lamps(230),
        "texts.txt": "".join(f"Ida's lamp {number % 7} weighs {number} kg.\n" for number in range(230)),
        "wording.yaml": 'weight: "{subject} tips the scales at {object}"\n',
        "bad.conllu": owls(1100) + BAD + owls(5),
    }
    commands = [
        "verbalize lamps.txt --fast --json --wording wording.yaml",
        "plan lamps.txt --fast --alternatives 1",
        f"check few.txt texts.txt --json --strict --model {tiny_checker}",
        "realize bad.conllu --fast --json --alternatives 1",
    ]
    for name, text in (files | {"commands": "".join(f"{line} --parts kept\n" for line in commands)}).items():
        (tmp_path / name).write_text(text)
    alone = [nlg(*command.split(), cwd=tmp_path, check=False) for command in commands]
    with machines("-c", SEVERAL_COMMANDS) as pair:
        for process in pair:
            _, errors = process.communicate(timeout=600)
            assert process.returncode == 0, errors
    endings = ["0\n", "0\n", "1\n", "error: bad.conllu:2201: the head '9' is no word of this tree\n"]
    for number, (command, done, ending) in enumerate(zip(commands, alone, endings, strict=True)):
        assert (tmp_path / f"out-{number}-0").read_text() == done.stdout + ending
        assert (tmp_path / f"out-{number}-1").read_text() == "0\n"
        again = nlg(*command.split(), "--parts", "kept", cwd=tmp_path, check=False)
        assert (again.returncode, again.stdout) == (done.returncode, done.stdout)
        assert "2 parts were already finished" in again.stderr
    for rank in (0, 1):
        assert (tmp_path / f"worked-{rank}").read_text().split() == ["verbalize", "plan", "check", "realize"]


@pytest.mark.parametrize("victim", [0, 1])
def test_a_dead_process_is_an_error_and_the_next_run_goes_on(nlg, machines, tmp_path, victim):
    (tmp_path / "owls.conllu").write_text(owls(4200))
    arguments = ["realize", "owls.conllu", "--fast", "--parts", "kept"]
    with machines("-m", "nlg_recipes", *arguments) as pair:
        pair[0].stdout.readline()  # the first round is done, and its lines hold the first process up
        pair[victim].kill()
        _, errors = pair[1 - victim].communicate(timeout=600)
        assert (pair[1 - victim].returncode, errors.count("\n")) == (1, 1), errors
        assert errors.startswith("error: another process has died")
    done = nlg(*arguments, cwd=tmp_path)
    assert done.stdout.lower().split() == [f"{'o' * 200}wl{number}" for number in range(4200)]
    assert done.stderr == "2 parts were already finished\n"


def test_a_part_is_made_again_if_anything_that_decides_it_has_changed(nlg, tmp_path):
    def run(owner="Ida", verb="weighs"):
        (tmp_path / "wording.yaml").write_text(f'weight: "{{subject}} {verb} {{object}}"\n')
        arguments = ["-", "--fast", "--wording", "wording.yaml", "--parts", "kept"]
        done = nlg("verbalize", *arguments, stdin=lamps(1).replace("Ida", owner), cwd=tmp_path)
        return done.stdout, "already finished" in done.stderr

    text, resumed = run()
    assert ("weighs 0 kg" in text, resumed, run()) == (True, False, (text, True))
    (part,) = (tmp_path / "kept").iterdir()
    for damaged in (part.read_text()[:-5], "[]", '[{"text": 1}]'):
        part.write_text(damaged)
        assert run() == (text, False)
    assert run(owner="Ada") == (text.replace("Ida", "Ada"), False)
    assert run(verb="masses") == (text.replace("weighs", "masses"), False)


def test_a_checkpoint_that_was_written_again_outdates_its_parts(nlg, tmp_path):
    from nlg_recipes.checkpoint.locating import SHIPPED

    settings, outcomes = (SHIPPED / "shallow/nlg_config.json").read_bytes(), []
    for is_written in (True, False, True):
        if is_written:
            (tmp_path / "nlg_config.json").write_bytes(settings)
        done = nlg("realize", "-", "--fast", "--model", tmp_path, "--parts", tmp_path / "kept", stdin=owls(1))
        outcomes.append(done.stderr)
    assert outcomes == ["", "1 part was already finished\n", ""]
