"""`nlg realize` with the shipped checkpoints."""

import json
import math
import signal
import subprocess
import sys
import time

import psutil
import pytest
from forest import EXAMPLES

from nlg_recipes import Realizer, read_trees
from nlg_recipes.metrics.sr import score_sr

GOOD = "1\towl\t_\tNOUN\tNNS\t_\t2\tnsubj\t_\t_\n2\thoot\t_\tVERB\tVBD\t_\t0\troot\t_\t_\n\n"
BAD = "1\towl\t_\tNOUN\tNNS\t_\t9\tnsubj\t_\t_\n\n"
DEEP = "1\towl\t_\tNOUN\t_\t_\t0\tROOT\t_\t_\n\n"
# However many cores the test has.
THREE_WORKERS = "from nlg_recipes import cli; cli.drafting.usable_cores = lambda: 3; cli.main()"


def test_the_examples_come_out_as_they_were_written(nlg):
    trees = (EXAMPLES / "shallow.conllu").read_text() + (EXAMPLES / "ud.conllu").read_text()
    done = nlg("realize", "-", stdin=trees)
    assert done.stdout.splitlines() == [tree.text for tree in read_trees(EXAMPLES / "ud.conllu")] * 2


def test_tokens_and_submissions(nlg):
    marked = GOOD.rstrip() + "\n3\t!\t_\tPUNCT\t.\tlin=+1\t2\tpunct\t_\t_\n"
    assert nlg("realize", "-", "--fast", stdin=marked).stdout == "Owls hooted!\n"
    assert nlg("realize", "-", "--fast", "--tokens", stdin=marked).stdout == "Owls hooted !\n"
    submission = nlg("realize", "-", "--fast", "--submission", stdin=GOOD + marked).stdout
    assert submission == "# sent_id = 1\n# text = Owls hooted\n\n# sent_id = 2\n# text = Owls hooted !\n\n"


@pytest.mark.parametrize("arguments", [["--help"], ["realize", "--fast", EXAMPLES / "shallow.conllu"]])
def test_torch_is_not_imported(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "nlg_recipes", *arguments]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.split("|")[-1].strip() for line in log.splitlines()}
    assert "typer" in imported
    assert not imported & {"torch", "transformers", "datasets"}


def test_a_bad_tree_stops_the_run_after_the_sentences_before_it(nlg):
    done = nlg("realize", "-", "--fast", stdin=GOOD + BAD + GOOD, check=False)
    assert (done.returncode, done.stdout) == (1, "Owls hooted\n")
    assert done.stderr == "error: <stdin>:4: the head '9' is no word of this tree\n"


def test_skipping_keeps_the_lines_aligned(nlg):
    done = nlg("realize", "-", "--fast", "--skip-invalid", stdin=BAD + GOOD + DEEP + BAD + GOOD + BAD)
    assert done.stdout.splitlines() == ["", "Owls hooted", "", "", "Owls hooted", ""]
    assert "4 bad trees were skipped" in done.stderr


@pytest.mark.parametrize(
    ("stdin", "options", "message"),
    [
        ("", [], "<stdin>: no trees in it"),
        (GOOD, ["--alternatives", "2"], "--alternatives needs --json"),
        (GOOD, ["--model", "absent"], "'absent' is no shipped checkpoint"),
        (GOOD, ["--model", EXAMPLES], "is not an nlg-recipes checkpoint"),
        (DEEP, ["--model", "shallow", "--fast"], "tree 1 is deep, and the checkpoint is for shallow trees"),
    ],
)
def test_errors_are_one_line(nlg, stdin, options, message):
    done = nlg("realize", "-", *options, stdin=stdin, check=False)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert message in done.stderr


def test_the_model_betters_its_draft_on_real_trees(corpora):
    inputs = list(read_trees(corpora / "sr20/T1-dev/en_ewt-ud-dev.conllu"))[::20]
    sentences = list(read_trees(corpora / "ud-2.3/UD_English-EWT/en_ewt-ud-dev.conllu"))[::20]
    references = [" ".join(tree.tokens) for tree in sentences]
    draft, model = (
        score_sr(Realizer.from_pretrained(fast=fast)(inputs, tokens=True), references)["bleu"] for fast in (True, False)
    )
    assert 77 < draft < model - 2


@pytest.mark.parametrize(
    ("fault", "options", "cores"),
    [
        (b"", [], "3"),
        (BAD.encode(), [], "3"),
        (b"\xff\n", ["--skip-invalid"], "3"),
        ((BAD + DEEP).encode(), ["--skip-invalid"], "3"),
        (BAD.encode() + b"\xff\n", ["--skip-invalid"], "1"),
    ],
    ids=["none", "a bad tree", "bad bytes", "skipped", "one core"],
)
def test_a_large_file_shared_among_processes_gives_what_one_process_gives(tmp_path, fault, options, cores):
    trees = "".join(f"# {'-' * 1000}\n{GOOD.replace('owl', f'owl{number}')}" for number in range(300)).encode()
    (path := tmp_path / "large.conllu").write_bytes(trees + fault + trees)
    shared, alone = (
        subprocess.run(
            [sys.executable, "-c", THREE_WORKERS.replace("3", cores), "realize", "--fast", name, *options],
            input=path.read_bytes(),
            capture_output=True,
        )
        for name in (path, "-")
    )
    assert shared.stdout.count(b"\n") >= 300
    assert (shared.returncode, shared.stdout) == (alone.returncode, alone.stdout)
    assert shared.stderr.replace(bytes(path), b"<stdin>") == alone.stderr


@pytest.mark.parametrize("victim", ["worker", "sending worker", "main"])
def test_when_a_process_is_killed_all_of_them_end(tmp_path, victim):
    # The output is more than a pipe holds, so the run cannot end before the test reads on.
    (path := tmp_path / "large.conllu").write_text(GOOD.replace("owl\t_\tNOUN\tNNS", f"{'o' * 500}\t_\tX\t_") * 2000)
    command = [sys.executable, "-c", THREE_WORKERS, "realize", "--fast", path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        for _ in range(200):
            process.stdout.readline()
        workers = psutil.Process(process.pid).children(recursive=True)
        if victim == "sending worker":
            # With nobody reading their results, one of the workers comes to a halt in the middle of sending.
            process.send_signal(signal.SIGSTOP)
            time.sleep(1)
            for worker in workers:
                worker.kill()
            process.send_signal(signal.SIGCONT)
        else:
            (process if victim == "main" else workers[-1]).kill()
        # The pipes close only when the last process has ended.
        _, errors = process.communicate(timeout=120)
    if victim != "main":
        assert (process.returncode, errors.count("\n")) == (1, 1)
        assert errors.startswith("error: a worker process was killed")
    else:
        assert (process.returncode, errors) == (-signal.SIGKILL, "")


def test_json_has_a_line_for_each_tree_with_its_score_and_alternatives(nlg):
    lines = nlg("realize", "-", "--fast", "--json", "--alternatives", 2, "--skip-invalid", stdin=GOOD + BAD).stdout
    good, skipped = map(json.loads, lines.splitlines())
    (other,) = good["alternatives"]
    assert (good["text"], good["tokens"], good["missing"]) == ("Owls hooted", ["Owls", "hooted"], [])
    assert other["text"] == "Hooted owls"
    assert good["score"] > other["score"]
    assert math.exp(good["score"]) + math.exp(other["score"]) == pytest.approx(1, abs=1e-3)
    assert skipped == {"text": "", "tokens": [], "missing": [], "score": None, "alternatives": []}
