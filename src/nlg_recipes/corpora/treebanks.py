"""Finding treebanks: the shared task's, in a folder or at their publishers, or a user's own."""

import json
import logging
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib import resources
from pathlib import Path

from nlg_recipes.corpora.downloads import download
from nlg_recipes.errors import InputError, NlgError
from nlg_recipes.languages import language_name
from nlg_recipes.trees.tree import Track

log = logging.getLogger(__name__)

TRACKS: tuple[Track, ...] = ("shallow", "deep")
# The Hub's name for each split, and UD's.
SPLITS = {"train": "train", "validation": "dev", "test": "test"}
ENGLISH = {"ewt": "EWT", "gum": "GUM", "lines": "LinES", "partut": "ParTUT"}
FRENCH = {"sequoia": "Sequoia", "partut": "ParTUT", "gsd": "GSD"}

GITHUB = "https://raw.githubusercontent.com"
DEP2TEXT_COMMIT = "c98d5288335fdc443d899f8dc5db93a44bccc70a"
# By path in a folder of corpora.
CHECKSUMS: dict[str, str] = json.loads(resources.files(__package__).joinpath("checksums.json").read_bytes())
# The shallow track alone, and no training file of GSD.
FRENCH_CHECKSUMS: dict[str, str] = json.loads(
    resources.files(__package__).joinpath("french_checksums.json").read_bytes()
)

_CONLLU = re.compile(r"(.*)\.conllu(\.gz)?", re.IGNORECASE)
# The last such word counts, and one that stands alone comes first: `contest-train` is a training file.
_SPLIT_WORDS = [
    re.compile(r"(.*)(?<![a-z])(train|dev|val|test)(?:ing|elopment|id|idation)?(?![a-z])"),
    re.compile(r"(.*)(train|dev|test)"),
]


@dataclass
class Treebank:
    """The UD files of each split, and the shared task's inputs where there are any."""

    name: str
    files: dict[str, list[Path]] = field(default_factory=dict)
    inputs: dict[tuple[Track, str], Path] = field(default_factory=dict)
    of_shared_task: bool = False
    language: str = "en"

    @property
    def tracks(self) -> tuple[Track, ...]:
        """Only English has the rules that a deep draft needs."""
        return TRACKS if self.language == "en" else ("shallow",)


def corpora_folder() -> Path | None:
    """The folder that NLG_DATA names."""
    if not (name := os.environ.get("NLG_DATA")):
        return None
    if not (folder := Path(name).expanduser()).is_dir():
        raise NlgError(f"NLG_DATA is {name}, which is not a folder")
    return folder


def holds_corpora(folder: Path | None) -> bool:
    return folder is not None and (folder / "ud-2.3").is_dir()


def shared_task_treebanks(folder: Path | None, language: str = "en") -> list[Treebank]:
    """A language's treebanks with their official inputs: in a folder of corpora, or at their publishers."""
    name = language_name(language)
    if folder and holds_corpora(folder / name.lower()):
        folder = folder / name.lower()
    titles = {"en": ENGLISH, "fr": FRENCH}.get(language, {})
    homes = {short: f"UD_{name}-{title}" for short, title in titles.items()}
    if not homes and folder:
        paths = sorted(folder.glob(f"ud-2.3/*/{language}_*-ud-*.conllu*"))
        homes = {path.name.partition("_")[2].partition("-ud-")[0]: path.parent.name for path in paths}
    if not homes:
        raise NlgError(f"no {name} treebank is at hand; give a UD treebank's folder with --source")
    treebanks = [Treebank(short, of_shared_task=bool(titles), language=language) for short in homes]
    for treebank in treebanks:
        for split in SPLITS:
            stem = f"{language}_{treebank.name}-ud-{SPLITS[split]}"
            if not (ud := _locate(f"ud-2.3/{homes[treebank.name]}/{stem}.conllu", folder)):
                continue
            treebank.files[split] = [ud]
            for track in treebank.tracks:
                task, suffix = ("T1", "") if track == "shallow" else ("T2", "_DEEP")
                if inputs := _locate(f"sr20/{task}-{SPLITS[split]}/{stem}{suffix}.conllu", folder):
                    treebank.inputs[track, split] = inputs
    if not (found := [treebank for treebank in treebanks if treebank.files]):
        short, home = next(iter(homes.items()))
        example = f"ud-2.3/{home}/{language}_{short}-ud-train.conllu"
        raise InputError(str(folder), None, f"no treebank in it, such as {example}; is --language right?")
    return found


def shared_task_references(folder: Path | None) -> Iterator[Path]:
    """The UD dev and test files of the four treebanks."""
    for name in ENGLISH:
        for split in ("validation", "test"):
            if path := _locate(_ud_path(name, split), folder):
                yield path


def user_treebanks(source: Path) -> list[Treebank]:
    """The treebanks of a file, a folder, or a folder of folders. File names give the splits."""
    if not source.exists():
        raise InputError(str(source), None, "no such file or folder")
    paths = [source] if not source.is_dir() else _conllu_in(source, "*") or _conllu_in(source, "*/*")
    if not paths:
        raise InputError(str(source), None, "no .conllu file and no ud-2.3 folder in it")
    # The shared task names its deep inputs after their UD files.
    by_stem = {(path.parent, path.name.lower().partition(".conllu")[0]): path for path in paths}
    deep = {path: by_stem.get((folder, f"{stem}_deep")) for (folder, stem), path in by_stem.items()}
    official = set(deep.values())
    labels = {path: _name_and_split(path) for path in paths if path not in official}
    any_split = any(split for _, split in labels.values())
    treebanks: dict[str, Treebank] = {}
    for path, (name, split) in labels.items():
        if any_split and not split:
            log.warning("%s is not used: its name has none of train, dev and test", path)
            continue
        if not any_split and source.is_dir():
            name = config_name(source.resolve().name)
        treebank = treebanks.setdefault(name, Treebank(name))
        treebank.files.setdefault(split or "train", []).append(path)
        if inputs := deep.get(path):
            treebank.inputs["deep", split or "train"] = inputs
    return list(treebanks.values())


def config_name(name: str) -> str:
    """A name that is safe in a config and in a path: `en_ewt-ud-` gives `ewt`."""
    slug = re.sub(r"[^a-z0-9_]+", "-", name.lower()).strip("-_")
    return slug.removesuffix("-ud").removeprefix("en_")[:60] or "treebank"


def _conllu_in(folder: Path, pattern: str) -> list[Path]:
    return sorted(p for p in folder.glob(pattern) if _CONLLU.fullmatch(p.name) and p.name[0] != ".")


def _name_and_split(path: Path) -> tuple[str, str | None]:
    stem = (match[1] if (match := _CONLLU.fullmatch(path.name)) else path.stem).lower()
    for pattern in _SPLIT_WORDS:
        if match := pattern.match(stem):
            name = match[1].strip("-_. ") or path.absolute().parent.resolve().name
            return config_name(name), match[2] if match[2] in SPLITS else "validation"
    return config_name(stem), None


def _ud_path(name: str, split: str) -> str:
    return f"ud-2.3/UD_English-{ENGLISH[name]}/en_{name}-ud-{SPLITS[split]}.conllu"


def _locate(path: str, folder: Path | None) -> Path | None:
    checksum = CHECKSUMS.get(path) or FRENCH_CHECKSUMS.get(path)
    if folder is None:
        return download(_url(path), checksum) if checksum else None
    for candidate in (folder / path, folder / f"{path}.gz"):
        if candidate.is_file():
            return candidate
    if checksum:
        log.warning("%s is missing; going on without it", folder / path)
    return None


def _url(path: str) -> str:
    corpus, part, name = path.split("/")
    if corpus == "ud-2.3":
        return f"{GITHUB}/UniversalDependencies/{part}/r2.3/{name}"
    release = "SR19_test" if part.endswith("test") else f"{part[:2]}_train-dev"
    return f"{GITHUB}/ThiagoCF05/Dep2Text/{DEP2TEXT_COMMIT}/data2019/{release}/{part}/{name}"
