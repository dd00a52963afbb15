"""The MSR dataset: the shallow and deep tracks of the surface realization shared tasks."""

import gzip
import hashlib
import logging
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from nlg_recipes.corpora.card import USER_CREDITS, Description
from nlg_recipes.corpora.downloads import sha256
from nlg_recipes.corpora.folder import new_dataset
from nlg_recipes.corpora.rows import Row, make_row, row_schema
from nlg_recipes.corpora.sentences import CONVERTERS, read_sentences
from nlg_recipes.corpora.treebanks import (
    CHECKSUMS,
    DEP2TEXT_COMMIT,
    FRENCH_CHECKSUMS,
    SPLITS,
    Treebank,
    config_name,
    corpora_folder,
    holds_corpora,
    shared_task_treebanks,
    user_treebanks,
)
from nlg_recipes.errors import InputError, NlgError
from nlg_recipes.languages import language_code, language_name, tree_language
from nlg_recipes.trees.formats.reader import read_trees
from nlg_recipes.trees.identification import LanguageWatch
from nlg_recipes.trees.tree import Track, Tree

log = logging.getLogger(__name__)

_SUMMARY = """\
Unordered, lemmatized dependency trees and their sentences, in the two tracks of the Multilingual Surface
Realization shared tasks (SR'19 and SR'20). A shallow tree has every word; a deep tree has the content words,
joined by predicate-argument relations. *Official* inputs are the shared task's own files. *Converted* ones
were made from the UD trees by `nlg convert`: its shallow trees equal the official ones up to the shuffle, and
its deep trees approximate them."""

_TERMS = {
    "en": (
        "English EWT is licensed CC BY-SA 4.0. English GUM,\n  LinES and ParTUT are licensed CC BY-NC-SA 4.0, which "
        "**forbids commercial use**.",
        ["cc-by-sa-4.0", "cc-by-nc-sa-4.0"],
    ),
    "fr": (
        "French Sequoia is licensed LGPL-LR. French ParTUT\n  (CC BY-NC-SA 4.0) and GSD (CC BY-NC-SA 3.0 US) "
        "**forbid commercial use**.",
        ["lgpl-lr", "cc-by-nc-sa-4.0", "cc-by-nc-sa-3.0"],
    ),
}
_CREDITS = f"""\
- References and converted inputs: Universal Dependencies 2.3, by the UD contributors
  (<https://github.com/UniversalDependencies>, tag `r2.3`). {{terms}}
- Official inputs: Mille, Belz, Bohnet, Castro Ferreira, Graham, Pitler and Wanner, licensed as the treebanks,
  from the copy at <https://github.com/ThiagoCF05/Dep2Text>, commit `{DEP2TEXT_COMMIT}`."""


def build_msr(
    out: Path,
    source: Path | None = None,
    name: str | None = None,
    seed: int = 0,
    skip_invalid: bool = False,
    language: str = "en",
) -> Description:
    """Write the dataset to `out`. The other arguments are those of the steps below."""
    with new_dataset(out, "msr") as dataset:
        treebanks = find_treebanks(source, name, language)
        for part in parts(treebanks):
            pairs = make_inputs(part, read_part(part, skip_invalid, dataset.left_out))
            dataset.write(part.config, part.split, make_rows(part, pairs, seed), part.origin, part.schema)
        return dataset.describe(describe(treebanks, seed))


class Part(NamedTuple):
    """One split of one config."""

    treebank: Treebank
    track: Track
    split: str

    @property
    def config(self) -> str:
        return f"{self.track}-{self.treebank.name}"

    @property
    def official_inputs(self) -> Path | None:
        return self.treebank.inputs.get((self.track, self.split))

    @property
    def schema(self) -> Any:
        return row_schema(self.treebank.language)

    @property
    def origin(self) -> str:
        """How the inputs are made, in the card's words."""
        if (path := self.official_inputs) is None:
            return "converted"
        checksums = CHECKSUMS | FRENCH_CHECKSUMS
        content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        if hashlib.sha256(content).hexdigest() in checksums.values():
            return "official"
        pinned = any(name.endswith(f"/{path.name.removesuffix('.gz')}") for name in checksums)
        return "official, from a copy that differs" if pinned else "official, with no pinned checksum"


def find_treebanks(source: Path | None, name: str | None = None, language: str = "en") -> list[Treebank]:
    """The shared task's treebanks, or a user's.

    Args:
        source: a folder of corpora, or CoNLL-U in a file or a folder. Without it, NLG_DATA or else a download.
        name: the treebank's name in the configs, if there is only one.
        language: the code of their language, which the dataset records.
    """
    folder, language = source or corpora_folder(), language_code(language)
    if source is None or holds_corpora(source):
        treebanks = shared_task_treebanks(folder if holds_corpora(folder) else None, language)
    else:
        treebanks = user_treebanks(source)
        for treebank in treebanks:
            treebank.name, treebank.language = treebank.name.removeprefix(f"{language}_") or language, language
    if name is not None:
        if len(treebanks) > 1:
            raise NlgError(f"--name is for one treebank, and there are {len(treebanks)}")
        treebanks[0].name = config_name(name)
    return treebanks


def parts(treebanks: list[Treebank]) -> list[Part]:
    """Each track of each split that the treebanks have."""
    return [
        Part(treebank, track, split)
        for treebank in treebanks
        for track in treebank.tracks
        for split in SPLITS
        if split in treebank.files
    ]


def read_part(part: Part, skip_invalid: bool, left_out: Counter[str]) -> Iterator[Tree | None]:
    """The UD trees. With `skip_invalid`, None holds the place of a malformed one, which `left_out` counts."""
    faults: Counter[str] = Counter()
    language = tree_language(part.treebank.language)
    watch = LanguageWatch(language.closed_class if part.track == "shallow" else ())
    for path in part.treebank.files[part.split]:
        for sentence in read_sentences(path, skip_invalid, faults):
            if sentence and watch.is_first_sign(sentence):
                log.warning("%s does not seem to be %s; name its --language", path, language_name(language.code))
            yield sentence
    left_out.update({f"{part.config} {part.split}: {reason}": count for reason, count in faults.items()})


def make_inputs(part: Part, sentences: Iterable[Tree | None]) -> Iterator[tuple[Tree, Tree]]:
    """(input tree, UD tree) for each of the sentences. The input is official where there is one, else converted."""
    if (official := part.official_inputs) is None:
        yield from ((CONVERTERS[part.track](sentence), sentence) for sentence in sentences if sentence)
        return
    # Only their order ties official inputs to the references, so another UD release must not pass.
    answers = part.split == "train"
    for number, (tree, sentence) in enumerate(zip_longest(read_trees(official), sentences, fillvalue=()), 1):
        if sentence is None and tree:
            continue
        if not (isinstance(tree, Tree) and isinstance(sentence, Tree) and _matches(tree, sentence, answers)):
            cause = f"tree {number} does not match sentence {number} of the treebank; is that UD 2.3?"
            raise InputError(str(official), None, cause)
        yield replace(tree, kind=part.track), sentence


def make_rows(part: Part, pairs: Iterable[tuple[Tree, Tree]], seed: int) -> Iterator[Row]:
    """The rows of the pairs of `make_inputs`, with the nodes shuffled by `seed`. Only train keeps its answers."""
    rng = random.Random(f"{seed} {part.config} {part.split}")
    for number, (tree, sentence) in enumerate(pairs, 1):
        tree = tree.shuffled(rng)
        sentence = replace(sentence, id=sentence.id or f"{part.treebank.name}-{part.split}-{number}")
        row = make_row(tree if part.split == "train" else tree.without_answers(), sentence)
        yield row if part.treebank.language == "en" else row | {"language": part.treebank.language}


def describe(treebanks: list[Treebank], seed: int) -> Description:
    """The card. Only the shared task's treebanks get its credits and licences."""
    paths = (path for treebank in treebanks for path in chain(*treebank.files.values(), treebank.inputs.values()))
    sources = {f"{path.absolute().parent.name}/{path.name}": sha256(path) for path in paths}
    language, settings = treebanks[0].language, dict[str, object](seed=seed)
    summary = _SUMMARY
    if language != "en":
        summary += " This dataset has the shallow track alone, and a column `language` that training reads."
    if all(treebank.of_shared_task for treebank in treebanks):
        title, (terms, licences) = f"MSR: {language_name(language)} surface realization", _TERMS[language]
        return Description(title, summary, _CREDITS.format(terms=terms), licences, sources, settings, language)
    stated = None if language == "en" else language  # English may only be the default
    return Description("Surface realization", summary, USER_CREDITS, ["unknown"], sources, settings, stated)


def _matches(tree: Tree, sentence: Tree, answers: bool) -> bool:
    words = {"_", *(word.lower() for node in sentence.nodes for word in (node.lemma, node.form or "_"))}
    places = [node.original_id for node in tree.nodes if node.original_id is not None]
    return (
        (tree.kind == "deep" or len(tree) == len(sentence))
        and all(node.lemma.lower() in words for node in tree.nodes)
        and all(1 <= place <= len(sentence) for place in places)
        and (bool(places) or not answers)
    )
