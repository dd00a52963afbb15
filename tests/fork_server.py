"""Real processes that start at once: each is a fork of a server that has imported the heavy libraries.

A fork has its own arguments, environment, working folder and standard streams, and shares no state with the tests.
"""

import atexit
import gc
import importlib
import json
import os
import runpy
import socket
import subprocess
import sys
import tempfile
import threading
import traceback
from contextlib import suppress
from pathlib import Path

# The libraries read these while they are imported, so a fork cannot be given other values.
READ_ON_IMPORT = ("HF_", "HUGGING", "TRANSFORMERS_", "TORCH", "CUDA_", "OMP_", "HOME", "LANG", "LC_", "PYTHON")


def _read_on_import(environment):
    return {name: value for name, value in environment.items() if name.startswith(READ_ON_IMPORT)}


class ForkServer:
    """Runs Python programs, one at a time. The server starts with the first program that can use it."""

    def __init__(self):
        self._environment, self._server = dict(os.environ), None

    def run(self, arguments, preload=(), stdin="", cwd=None, env=None, **options):
        """Like `subprocess.run` of `python ARGUMENTS`, with the output captured as text.

        Args:
            arguments: a script, `-m MODULE` or `-c CODE`, and then its arguments.
            preload: the modules worth importing beforehand. With none, a fresh interpreter starts.
            stdin: the text on standard input.
            cwd: the working folder.
            env: the whole environment. If the libraries would read it differently, a fresh interpreter starts.
            options: further arguments of `subprocess.run`, which also call for a fresh interpreter.
        """
        command = [sys.executable, *map(str, arguments)]
        env = {name: str(value) for name, value in (os.environ if env is None else env).items()}
        if options or not preload or not hasattr(os, "fork") or not self._suits(env):
            streams = {"input": stdin, "capture_output": True, "encoding": "utf-8"}
            return subprocess.run(command, cwd=cwd, env=env, **streams, **options)
        if not self._server:
            self._start()
        request = {"arguments": command[1:], "preload": preload, "cwd": str(Path(cwd or ".").resolve()), "env": env}
        with (
            tempfile.TemporaryFile("w+", encoding="utf-8") as out,
            tempfile.TemporaryFile("w+", encoding="utf-8") as err,
        ):
            reader, writer = os.pipe()
            socket.send_fds(self._socket, [b"!"], [reader, out.fileno(), err.fileno()])
            os.close(reader)
            self._socket.sendall(json.dumps(request).encode() + b"\n")
            with suppress(BrokenPipeError), os.fdopen(writer, "w", encoding="utf-8") as pipe:
                pipe.write(stdin)
            status = int(self._socket.recv(16))
            out.seek(0)
            err.seek(0)
            return subprocess.CompletedProcess(command, status, out.read(), err.read())

    def close(self):
        if self._server:
            self._socket.close()
            self._server.wait()

    def _suits(self, env):
        return _read_on_import(env) == _read_on_import(self._environment)

    def _start(self):
        self._socket, other_end = socket.socketpair()
        with other_end:
            command = [sys.executable, __file__, str(other_end.fileno())]
            streams = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "pass_fds": [other_end.fileno()]}
            self._server = subprocess.Popen(command, env=self._environment, cwd=Path(__file__).parents[1], **streams)
        self._server.stdin.close()


def _serve(connection):
    """Fork for each request, and answer with the fork's status. Returns only in a fork, with its request."""
    importlib.import_module("nlg_recipes")  # first, as in a real start: it sets variables that torch reads
    while streams := socket.recv_fds(connection, 1, 3)[1]:
        with connection.makefile("rb") as lines:
            request = json.loads(lines.readline())
        for module in request["preload"]:
            importlib.import_module(module)
        gc.freeze()  # or each fork's first collection would copy every page
        if not (child := os.fork()):
            connection.close()
            for number, stream in enumerate(streams):
                os.dup2(stream, number)
        for stream in streams:
            os.close(stream)
        if not child:
            return request
        connection.sendall(b"%d" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    os._exit(0)


def _execute(arguments, cwd, env, preload):
    """Do what the interpreter does with these arguments, and give the exit status."""
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    tempfile.tempdir = None
    first, *rest = arguments
    sys.path[0] = cwd if first in ("-m", "-c") else str(Path(first).resolve().parent)
    try:
        if first == "-m":
            sys.argv = rest
            runpy.run_module(rest[0], run_name="__main__", alter_sys=True)
        elif first == "-c":
            sys.argv = ["-c", *rest[1:]]
            exec(rest[0], {"__name__": "__main__"})
        else:
            sys.argv = arguments
            runpy.run_path(first, run_name="__main__")
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return stop.code or 0
        print(stop.code, file=sys.stderr)
        return 1
    except BaseException:
        traceback.print_exc()
        return 1
    return 0


if __name__ == "__main__":
    exit_status = _execute(**_serve(socket.socket(fileno=int(sys.argv[1]))))
    # An ordinary exit, but for taking thousands of modules apart.
    threading._shutdown()
    atexit._run_exitfuncs()
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(exit_status)
