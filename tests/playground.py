"""Running the playground in a process of its own."""

import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def playground(arguments, log, **options):
    """Run `python ARGUMENTS`, and give the address that it announces. It must end cleanly when it is told to."""
    with log.open("w") as output:
        server = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=output, stderr=output, **options)
    try:
        while not (announced := re.search(r"is at (http://\S+/) ", log.read_text())):
            assert server.poll() is None, log.read_text()
            time.sleep(0.2)
        yield announced[1]
    finally:
        server.terminate()
        server.wait()
    assert "Traceback" not in log.read_text(), log.read_text()
