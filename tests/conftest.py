import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpora():
    """The folder of real corpora."""
    folder = os.environ.get("NLG_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("set NLG_DATA to the folder of corpora")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def nlg():
    """Run the `nlg` command in a process of its own."""

    def run(*arguments, stdin="", check=True, **options):
        command = [sys.executable, "-m", "nlg_recipes", *map(str, arguments)]
        done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", **options)
        assert "Traceback" not in done.stderr, done.stderr
        assert not check or done.returncode == 0, done.stderr
        return done

    return run
