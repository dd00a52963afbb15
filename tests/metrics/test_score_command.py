import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from nlg_recipes.cli import app
from nlg_recipes.metrics.sr import score_sr, signature

GOLD = ["the kettle is on the stove .", "nobody heard it boil ."]
OUTPUT = ["on the stove is the kettle .", "nobody heard it boil ."]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ref").write_text("\n".join(GOLD))
    (tmp_path / "hyp").write_text("\n".join(OUTPUT))


def score(*arguments):
    return CliRunner().invoke(app, ["score", "sr", *arguments], catch_exceptions=False).stdout


def test_scores_and_signature_are_printed():
    nist = score_sr(GOLD, GOLD)["nist"]
    assert score("ref", "ref").splitlines() == [
        "BLEU 100.00",
        f"NIST {nist:6.2f}",
        "DIST 100.00",
        signature(),
    ]


def test_json():
    expected = {**score_sr(OUTPUT, GOLD), "sentences": 2, "signature": signature()}
    assert json.loads(score("hyp", "ref", "--json")) == expected


def test_a_baseline_is_compared():
    arguments = "hyp", "ref", "--baseline", "ref", "--resamples", "200", "--seed", "3"
    result = json.loads(score(*arguments, "--json"))
    assert result["signature"].endswith("|bs:200|seed:3")
    assert result["bootstrap"]["bleu"]["baseline"] == 100
    assert result["bootstrap"]["bleu"]["difference"] == pytest.approx(result["bleu"] - 100)
    assert f"baseline 100.00  difference {result['bleu'] - 100:+.2f}" in score(*arguments)


def test_the_warning_goes_to_stderr_and_nothing_heavy_is_imported(nlg):
    natural = "\n".join(GOLD).replace(" .", ".")
    env = {**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}
    done = nlg("score", "sr", "-", "ref", "--json", stdin=natural, env=env)
    assert json.loads(done.stdout)["bleu"] < 80
    assert "warning: <stdin> looks untokenized" in done.stderr
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert imported & {"numpy", "evaluate", "datasets", "torch"} == {"numpy"}


def test_the_evaluate_metric_works_offline(tmp_path):
    # A process of its own, since evaluate reads its cache folders when it is imported.
    script = f"""
import json, evaluate
from nlg_recipes.metrics import sr_metric
whole = sr_metric.SurfaceRealization().compute(predictions={OUTPUT}, references={GOLD})
metric = evaluate.load(sr_metric.__file__)
for prediction, reference in zip({OUTPUT}, {GOLD}):
    metric.add_batch(predictions=[prediction], references=[reference])
print(json.dumps([whole, metric.compute()]))
"""
    env = {**os.environ, "HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1", "HF_EVALUATE_OFFLINE": "1"}
    done = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == [{**score_sr(OUTPUT, GOLD), "signature": signature()}] * 2
