"""A fork must pass for a fresh interpreter, or the tests that use one prove nothing."""

import os

import pytest

PROGRAM = """
import atexit, os, sys

atexit.register(print, "at exit")
print(sys.argv[1:], os.getcwd(), os.environ["GREETING"], sys.stdin.read(), sys.stdin.isatty(), __name__)
sys.exit("é went wrong")
"""


@pytest.mark.parametrize(
    "program", [["-c", PROGRAM], ["-m", "program"], ["program.py"]], ids=["code", "module", "file"]
)
def test_a_fork_behaves_as_a_fresh_interpreter(python, program, tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM, encoding="utf-8")
    options = {"cwd": tmp_path, "env": os.environ | {"GREETING": "hi"}, "stdin": "ø" * 100_000, "check": False}
    fork, fresh = (python(*program, "a b", preload=preload, **options) for preload in (["wave"], []))
    assert (fork.returncode, fork.stdout, fork.stderr) == (fresh.returncode, fresh.stdout, fresh.stderr)
    assert (fork.returncode, fork.stderr) == (1, "é went wrong\n")


def test_a_variable_that_libraries_read_on_import_gets_a_fresh_interpreter(python):
    program = ["-c", "import sys; print('wave' in sys.modules)"]
    assert python(*program, preload=["wave"]).stdout == "True\n"
    assert python(*program, preload=["wave"], env=os.environ | {"HF_HOME": "elsewhere"}).stdout == "False\n"
