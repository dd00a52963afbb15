"""A stand-in for the Hub on loopback, with as much of its API as the real clients use to push and to load."""

import base64
import hashlib
import json
import os
import re
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

TOKEN, USER = "hf_stand_in", "someone"
LICENSES = ("apache-2.0", "cc-by-nc-sa-4.0", "cc-by-sa-4.0", "mit", "other", "unknown")
_API = re.compile(r"/api/(model|dataset|space)s/([^/]+/[^/]+)(?:/([\w-]+)(?:/([^/]+)(?:/(.*))?)?)?")
_FILE = re.compile(r"/(datasets/)?([^/]+/[^/]+)/resolve/([^/]+)/(.+)")


@dataclass
class Repository:
    private: bool = False
    files: dict = field(default_factory=lambda: {".gitattributes": b""})
    commits: int = 0
    branches: dict = field(default_factory=dict)  # each is a repository too

    @property
    def sha(self):
        return hashlib.sha1(repr(sorted((name, _oid(data)) for name, data in self.files.items())).encode()).hexdigest()

    def entries(self):
        folders = {name.rpartition("/")[0] for name in self.files} - {""}
        files = [{"type": "file", "path": n, "size": len(data), "oid": _oid(data)} for n, data in self.files.items()]
        return [*({"type": "directory", "path": name, "oid": "0" * 40} for name in sorted(folders)), *files]


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repositories = {}  # by kind and id
        self.requests = []
        self.drop = None  # a pattern for the paths whose connections are cut

    def environment(self, home, token=TOKEN):
        """For a process that knows no other Hub, and starts with an empty cache in `home`."""
        kept = {name: value for name, value in os.environ.items() if not name.startswith(("HF_", "HUGGING"))}
        place = {"HF_ENDPOINT": self.url, "HF_HOME": str(home), "no_proxy": "127.0.0.1", "NO_PROXY": "127.0.0.1"}
        quiet = {"HF_HUB_DISABLE_XET": "1", "HF_UPDATE_DOWNLOAD_COUNTS": "0", "HF_HUB_DISABLE_TELEMETRY": "1"}
        return kept | place | quiet | ({"HF_TOKEN": token} if token else {})


@contextmanager
def serving():
    with Hub() as hub:
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        yield hub
        hub.shutdown()


def _oid(data):
    return hashlib.sha1(b"blob %d\0%b" % (len(data), data)).hexdigest()


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        address = urlsplit(self.path)
        path, self.query = unquote(address.path), parse_qs(address.query)
        self.server.requests.append(path)
        size = int(self.headers.get("Content-Length", 0))
        if self.server.drop and re.search(self.server.drop, path):
            self.rfile.read(size // 2)
            return None
        self.body = self.rfile.read(size)
        self.known = self.headers.get("Authorization") == f"Bearer {TOKEN}"
        if path == "/api/validate-yaml":
            return self.validate_card()
        if path == "/api/repos/create":
            return self.create() if self.known else self.reply({"error": "Invalid credentials"}, 401)
        if found := _API.fullmatch(path):
            kind, name, action, revision, below = found.groups()
        elif found := _FILE.fullmatch(path):
            kind, action, (name, revision, below) = "dataset" if found[1] else "model", "resolve", found.groups()[1:]
        else:
            return self.reply({}, 404)
        repository = self.server.repositories.get((kind, name))
        if repository is None or (repository.private and not self.known):
            return self.reply({}, 404, {"X-Error-Code": "RepoNotFound"})
        if action in ("preupload", "commit") and not self.known:
            return self.reply({"error": "Invalid credentials"}, 401)
        if action == "branch":
            repository.branches.setdefault(revision, Repository(repository.private, dict(repository.files)))
            return self.reply({})
        branches = {None: repository, "main": repository, **repository.branches}
        repository = branches.get(revision) or {branch.sha: branch for branch in branches.values()}.get(revision)
        if repository is None:
            return self.reply({}, 404, {"X-Error-Code": "RevisionNotFound"})
        actions = {None: self.info, "revision": self.info, "paths-info": self.paths_info}
        return (actions.get(action) or getattr(self, action))(name, repository, below or "")

    do_GET = do_HEAD = do_POST = answer

    def validate_card(self):
        found = re.search(r"^license: (.*)", json.loads(self.body)["content"], re.MULTILINE)
        if found and found[1] not in LICENSES:
            return self.reply({"errors": [{"message": f'"license" must be one of [{", ".join(LICENSES)}]'}]}, 400)
        return self.reply({})

    def create(self):
        asked = json.loads(self.body)
        kind, name = asked.get("type", "model"), f"{asked['organization'] or USER}/{asked['name']}"
        url = f"{self.server.url}/{f'{kind}s/' * (kind != 'model')}{name}"
        if kind == "space" and not asked.get("sdk"):
            return self.reply({"error": "A Space needs an sdk"}, 400)
        exists = (kind, name) in self.server.repositories
        self.server.repositories.setdefault((kind, name), Repository(asked.get("visibility") == "private"))
        return self.reply({"url": url}, 409 if exists else 200)

    def info(self, name, repository, _):
        siblings = [{"rfilename": file} for file in repository.files]
        self.reply({"id": name, "sha": repository.sha, "private": repository.private, "siblings": siblings})

    def tree(self, _, repository, below):
        found = [entry for entry in repository.entries() if not below or entry["path"].startswith(f"{below}/")]
        if self.query.get("recursive", [""])[0].lower() not in ("true", "1"):
            found = [entry for entry in found if entry["path"].rpartition("/")[0] == below]
        self.reply(found) if found else self.reply({}, 404, {"X-Error-Code": "EntryNotFound"})

    def paths_info(self, _, repository, __):
        paths = parse_qs(self.body.decode()).get("paths", [])
        self.reply([entry for entry in repository.entries() if entry["path"] in paths])

    def preupload(self, *_):
        files = json.loads(self.body)["files"]
        self.reply(
            {"files": [{"path": file["path"], "uploadMode": "regular", "shouldIgnore": False} for file in files]}
        )

    def commit(self, name, repository, _):
        for line in map(json.loads, self.body.splitlines()):
            if line["key"] == "file":
                repository.files[line["value"]["path"]] = base64.b64decode(line["value"]["content"])
            elif line["key"] == "deletedFile":
                del repository.files[line["value"]["path"]]
        repository.commits += 1
        self.reply({"commitUrl": f"{self.server.url}/{name}/commit/{repository.sha}", "commitOid": repository.sha})

    def resolve(self, _, repository, file):
        headers = {"X-Repo-Commit": repository.sha}
        if (data := repository.files.get(file)) is None:
            self.reply({}, 404, {**headers, "X-Error-Code": "EntryNotFound"})
        elif part := re.fullmatch(r"bytes=(\d+)-(\d*)", self.headers.get("Range", "")):
            self.reply(data[int(part[1]) : int(part[2] or len(data)) + 1], 206, headers)
        else:
            self.reply(data, 200, {**headers, "ETag": f'"{_oid(data)}"'})

    def reply(self, body, status=200, headers=None):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, *_):
        pass
