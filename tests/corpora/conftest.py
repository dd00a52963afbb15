"""Reading built rows, and servers on loopback."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pyarrow.parquet as pq
import pytest


@pytest.fixture(scope="session")
def rows():
    """The rows of a split, read straight from its files."""

    def read(folder, config, split="train"):
        paths = sorted((folder / config).glob(f"{split}-*.parquet"))
        return [row for path in paths for row in pq.read_table(path).to_pylist()]

    return read


@pytest.fixture
def server():
    """Serves `files`, bytes by path, with the headers that the Hub sends; notes each GET in `requests`."""
    state = SimpleNamespace(files={}, requests=[], headers={})

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            body = state.files.get(self.path)
            self.send_response(404 if body is None else 200)
            headers = {"Content-Length": len(body or b""), "ETag": f'"{abs(hash(body))}"', **state.headers}
            for name, value in headers.items():
                self.send_header(name, str(value))
            self.end_headers()

        def do_GET(self):
            state.requests.append(self.path)
            self.do_HEAD()
            self.wfile.write(state.files.get(self.path, b""))

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as httpd:
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        state.url = f"http://127.0.0.1:{httpd.server_port}"
        yield state
        httpd.shutdown()


@pytest.fixture(autouse=True)
def _no_publisher(monkeypatch, tmp_path):
    """No test reaches a real publisher or the user's cache of downloads."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("nlg_recipes.corpora.treebanks.GITHUB", (tmp_path / "no-publisher").as_uri())
