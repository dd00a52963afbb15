"""Invented, model-labelled sentences, and servers on loopback."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pyarrow.parquet as pq
import pytest

ANIMALS = ["otter", "heron", "badger", "lizard", "walrus", "beetle"]
THINGS = ["kettle", "ladder", "violin", "basket", "lantern"]


def _sentence(animal, thing):
    return (
        f"# sent_id = {animal}-{thing}\n"
        f"# text = The {animal} painted two {thing}s.\n"
        "1\tThe\tthe\tDET\tDT\tDefinite=Def|PronType=Art\t2\tdet\t_\t_\n"
        f"2\t{animal}\t{animal}\tNOUN\tNN\tNumber=Sing\t3\tnsubj\t_\t_\n"
        "3\tpainted\tpaint\tVERB\tVBD\tMood=Ind|Tense=Past|VerbForm=Fin\t0\troot\t_\t_\n"
        "4\ttwo\ttwo\tNUM\tCD\tNumType=Card\t5\tnummod\t_\t_\n"
        f"5\t{thing}s\t{thing}\tNOUN\tNNS\tNumber=Plur\t3\tobj\t_\tSpaceAfter=No\n"
        "6\t.\t.\tPUNCT\t.\t_\t3\tpunct\t_\t_\n\n"
    )


@pytest.fixture(scope="session")
def sentence():
    """The CoNLL-U of "The ANIMAL painted two THINGs."."""
    return _sentence


@pytest.fixture(scope="session")
def treebank(tmp_path_factory):
    """20 training sentences, 5 for dev (walrus) and 5 for test (beetle)."""
    folder = tmp_path_factory.mktemp("treebank")
    for split, animals in {"train": ANIMALS[:4], "dev": ["walrus"], "test": ["beetle"]}.items():
        text = "".join(_sentence(animal, thing) for animal in animals for thing in THINGS)
        (folder / f"en_zoo-ud-{split}.conllu").write_text(text)
    return folder


@pytest.fixture(scope="session")
def tiny_parser(treebank, tmp_path_factory):
    """A real Stanza model, trained on the treebank."""
    import torch

    from nlg_recipes.corpora.parser_training import train_parser

    torch.set_num_threads(1)  # on a busy machine, threads spend a model this small waiting for each other
    folder = tmp_path_factory.mktemp("parser") / "model"
    train_parser(treebank, folder, steps=60, size=32)
    return folder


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
