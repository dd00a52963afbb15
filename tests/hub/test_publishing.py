"""The real huggingface_hub and datasets clients, against a stand-in."""

import json
import os
import shutil
import subprocess
import sys
from urllib.request import urlopen

import pytest
import yaml
from forest import EXAMPLES
from playground import free_port, playground
from stand_in_hub import TOKEN, Repository, serving

from nlg_recipes import NlgError, Realizer, read_trees
from nlg_recipes.checkpoint.locating import SHIPPED, shipped_names
from nlg_recipes.corpora.msr import build_msr
from nlg_recipes.corpora.splits import SAMPLE_FOLDER
from nlg_recipes.hub.export import export_merged
from nlg_recipes.hub.publishing import Upload
from nlg_recipes.training.config import make_config

LOAD = """
import json, sys
import datasets
from nlg_recipes import Realizer, read_trees

datasets.config.USE_PARQUET_EXPORT = False  # or another host would be asked
rows = datasets.load_dataset("someone/trees", "deep-sample")["validation"].to_list()
print(json.dumps([Realizer.from_pretrained("someone/model")(read_trees(sys.argv[1])), rows]))
"""
PUSH = """
import os, sys
from nlg_recipes import NlgError
from nlg_recipes.training.config import load_config
from nlg_recipes.training.run import train

for options in ([], ["--license", "mine"], [], ["--license", "Apache-2.0", "--hub_revision", "trial"]):
    try:
        train(load_config("run.yaml", ["--push_to_hub", "--hub_private_repo", *options]))
    except NlgError as error:
        print(os.path.exists("runs"), error)
    os.environ["HF_TOKEN"] = sys.argv[1]
"""


@pytest.fixture
def hub():
    with serving() as server:
        yield server


@pytest.fixture
def publish(nlg, hub, tmp_path):
    def run(*arguments, check=True, **token):
        return nlg("publish", *arguments, check=check, env=hub.environment(tmp_path / "publisher", **token))

    return run


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    folder = tmp_path_factory.mktemp("published") / "data"
    build_msr(folder, SAMPLE_FOLDER)
    return folder


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_what_was_pushed_loads_from_an_empty_cache_and_then_offline(publish, hub, dataset, tiny_run, tmp_path):
    import datasets

    export_merged(tiny_run(), tmp_path / "merged")
    assert publish(tmp_path / "merged", "someone/model").stdout == f"{hub.url}/someone/model\n"
    publish(dataset, "someone/trees", "--private")
    assert [(held.commits, held.private) for held in hub.repositories.values()] == [(1, False), (1, True)]

    def load(**more):
        environment = hub.environment(tmp_path / "reader") | more
        done = subprocess.run(
            [sys.executable, "-c", LOAD, EXAMPLES / "ud.conllu"], env=environment, capture_output=True
        )
        assert done.returncode == 0, done.stderr.decode()
        return json.loads(done.stdout)

    sentences = Realizer.from_pretrained(tmp_path / "merged")(read_trees(EXAMPLES / "ud.conllu"))
    rows = datasets.load_dataset(str(dataset), "deep-sample")["validation"].to_list()
    assert load() == [sentences, rows]
    hub.requests.clear()
    assert load(HF_HUB_OFFLINE="1") == [sentences, rows]
    assert not hub.requests


def test_one_command_publishes_all_that_is_shipped(publish, hub):
    publish("--shipped", "someone")
    assert list(hub.repositories) == [("model", f"someone/nlg-recipes-{name}") for name in shipped_names()]
    for name, repository in zip(shipped_names(), hub.repositories.values(), strict=True):
        assert repository.files == {".gitattributes": b""} | {p.name: b for p, b in contents(SHIPPED / name).items()}


def test_the_playground_is_published_as_a_space_that_runs_from_its_own_files(publish, hub, tmp_path):
    space = hub.repositories["space", "someone/demo"] = Repository(files={"nlg_recipes/old.py": b"", "NOTES": b""})
    assert publish("--space", "someone/demo").stdout == f"{hub.url}/spaces/someone/demo\n"
    assert (space.commits, set(space.files)) == (1, {"NOTES", *Upload.of_playground().sizes()})
    assert not [name for name in space.files if name.endswith(".pyc")]
    assert {f"nlg_recipes/checkpoints/{name}/adapter_model.safetensors" for name in shipped_names()} < set(space.files)
    requirements = space.files["requirements.txt"].decode()
    assert ("transformers" in requirements, "pytest" in requirements) == (True, False)
    card = next(yaml.safe_load_all(space.files["README.md"]))
    assert (card["sdk"], card["python_version"]) == ("gradio", "3.11")

    for name, content in space.files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    address = {"GRADIO_SERVER_NAME": "127.0.0.1", "GRADIO_SERVER_PORT": str(free_port())}
    with playground([tmp_path / card["app_file"]], tmp_path / "log.txt", env=os.environ | address) as url:
        assert address["GRADIO_SERVER_PORT"] in url
        with urlopen(url) as page:
            assert b"Facts to text" in page.read()


def test_a_dry_run_lists_the_checkpoints_files_alone_and_needs_no_token(publish, hub, tiny_run, tmp_path):
    folder = shutil.copytree(tiny_run(), tmp_path / "run")
    (folder / "notes.txt").write_text("not for others")
    done = publish(folder, "someone/model", "--dry-run", token=None)
    names = ["README.md", "adapter_config.json", "adapter_model.safetensors", "nlg_config.json", "results.json"]
    assert done.stdout == "".join(f"someone/model\t{name}\t{(folder / name).stat().st_size}\n" for name in names)
    assert "is a folder here, which others lack" in done.stderr
    assert not hub.requests


def test_publishing_again_removes_our_old_files_and_keeps_others(publish, hub, dataset):
    old = {"deep-sample/train-00007.parquet": b"old", "LICENSE": b"theirs"}
    repository = hub.repositories["dataset", "someone/trees"] = Repository(files=old)
    publish(dataset, "someone/trees")
    assert set(repository.files) == {"LICENSE", *Upload.of(dataset).files}


@pytest.mark.parametrize(
    ("options", "drop", "message"),
    [
        ({"token": None}, None, "there is no token for the Hub"),
        ({"token": "hf_expired"}, None, "the Hub refused the token for someone/trees"),
        ({}, "/commit/", "the upload to someone/trees failed"),
    ],
)
def test_a_failed_upload_is_one_line_and_loses_nothing(publish, hub, dataset, options, drop, message):
    before, hub.drop = contents(dataset), drop
    done = publish(dataset, "someone/trees", check=False, **options)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert message in done.stderr
    assert contents(dataset) == before
    assert not any(held.commits for held in hub.repositories.values())
    hub.drop = None
    publish(dataset, "someone/trees")
    assert hub.repositories["dataset", "someone/trees"].commits == 1


def test_what_is_to_be_private_does_not_go_to_a_public_repository(publish, hub, dataset):
    repository = hub.repositories["dataset", "someone/trees"] = Repository()
    assert "exists and is public" in publish(dataset, "someone/trees", "--private", check=False).stderr
    assert not repository.commits


@pytest.mark.parametrize(
    "name",
    [
        "deep-sample/train-00000.parquet",
        "adapter_model.safetensors",
        "adapter_config.json",
        "results.json",
        "README.md",
    ],
)
def test_a_damaged_folder_is_not_published(dataset, tiny_run, tmp_path, name):
    folder = shutil.copytree(dataset if "/" in name else tiny_run(), tmp_path / "copy")
    (folder / name).write_bytes((folder / name).read_bytes()[:-9])
    with pytest.raises(NlgError, match=f"{name} is (damaged|not the file that was built)"):
        Upload.of(folder)


@pytest.mark.parametrize("name", ["adapter_config.json", "README.md"])
def test_a_checkpoint_that_lacks_a_file_is_not_published(tiny_run, tmp_path, name):
    folder = shutil.copytree(tiny_run(), tmp_path / "copy")
    (folder / name).unlink()
    with pytest.raises(NlgError, match=f"lacks {name}"):
        Upload.of(folder)


def test_a_dataset_that_was_built_in_shards_is_published(publish, hub, nlg, tmp_path):
    source = SAMPLE_FOLDER / "sample-train.conllu"
    nlg("build", "wikitext-ud", "--source", source, "--no-exclude-msr", "--shard-size", 20, "--out", tmp_path / "data")
    repository = hub.repositories["dataset", "someone/parsed"] = Repository(files={"deep/train-000007.parquet": b""})
    publish(tmp_path / "data", "someone/parsed")
    shards = {name for name in repository.files if name.startswith("deep/")}
    assert shards == {"deep/train-000000.parquet", "deep/train-000001.parquet"}


def test_the_hubs_reason_for_refusing_a_card_is_shown(publish, tiny_run, tmp_path):
    card = shutil.copytree(tiny_run(), tmp_path / "run") / "README.md"
    card.write_text(card.read_text().replace("license: other", "license: mine"))
    last_line = publish(card.parent, "someone/model", check=False).stderr.splitlines()[-1]
    assert last_line.startswith("error: the Hub refused the card") and '"license" must be one of' in last_line


def test_a_run_pushes_its_checkpoint_and_another_goes_on_from_it(python, hub, tiny_settings, tiny_run, tmp_path):
    """One process runs all the commands, since each would spend its time importing."""
    export_merged(tiny_run(), tmp_path / "merged")
    full = Repository(files={path.name: data for path, data in contents(tmp_path / "merged").items()})
    hub.repositories["model", "someone/full"] = Repository(branches={"v2": full})
    keys = {"max_steps": 1, "output_dir": "runs/mine", "model": "someone/full", "model_revision": "v2"}
    (tmp_path / "run.yaml").write_text(yaml.safe_dump(tiny_settings | keys))
    done = python("-c", PUSH, TOKEN, cwd=tmp_path, env=hub.environment(tmp_path / "home", token=None))

    no_token, bad_license = done.stdout.splitlines()
    assert no_token.startswith("False there is no token")
    assert bad_license.startswith("False the Hub refuses the license mine") and "must be one of" in bad_license
    repository = hub.repositories["model", "someone/mine"]
    assert (repository.commits, repository.private, repository.branches["trial"].commits) == (1, True, 1)
    on_main, on_trial = (json.loads(held.files["results.json"]) for held in (repository, repository.branches["trial"]))
    assert "validation" in on_main["scores"]
    assert (on_main["config"]["license"], on_trial["config"]["license"]) == ("other", "apache-2.0")
    assert (on_main["base_model"], on_main["base_revision"]) == ("someone/full", full.sha)
    assert on_main["training"]["after"] is not None
    assert not any(str(tmp_path / "home").encode() in data for data in repository.files.values())


def test_a_token_is_no_setting(tiny_settings):
    with pytest.raises(NlgError, match="give the token in HF_TOKEN"):
        make_config({**tiny_settings, "output_dir": "x", "hub_token": "hf_secret"})
