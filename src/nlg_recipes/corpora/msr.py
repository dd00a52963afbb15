"""The MSR dataset: the shallow and deep tracks of the surface realization shared tasks."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, zip_longest
from pathlib import Path

from tqdm import tqdm

from nlg_recipes.corpora.card import Description, Split
from nlg_recipes.corpora.downloads import sha256
from nlg_recipes.corpora.folder import check_replaceable, describe, write_rows
from nlg_recipes.corpora.rows import Row, make_row
from nlg_recipes.corpora.sentences import CONVERTERS, read_sentences
from nlg_recipes.corpora.treebanks import (
    CHECKSUMS,
    DEP2TEXT_COMMIT,
    SPLITS,
    TRACKS,
    Treebank,
    config_name,
    corpora_folder,
    holds_corpora,
    shared_task_treebanks,
    user_treebanks,
)
from nlg_recipes.errors import InputError, NlgError
from nlg_recipes.files import staged
from nlg_recipes.trees.formats.reader import read_trees
from nlg_recipes.trees.tree import Track, Tree

_SUMMARY = """\
Unordered, lemmatized dependency trees and their sentences, in the two tracks of the Multilingual Surface
Realization shared tasks (SR'19 and SR'20). A shallow tree has every word; a deep tree has the content words,
joined by predicate-argument relations. *Official* inputs are the shared task's own files. *Converted* ones
were made from the UD trees by `nlg convert`: its shallow trees equal the official ones up to the shuffle, and
its deep trees approximate them."""

_CREDITS = f"""\
- References and converted inputs: Universal Dependencies 2.3, by the UD contributors
  (<https://github.com/UniversalDependencies>, tag `r2.3`). English EWT is licensed CC BY-SA 4.0. English GUM,
  LinES and ParTUT are licensed CC BY-NC-SA 4.0, which **forbids commercial use**.
- Official inputs: Mille, Belz, Bohnet, Castro Ferreira, Graham, Pitler and Wanner, licensed as the treebanks,
  from the copy at <https://github.com/ThiagoCF05/Dep2Text>, commit `{DEP2TEXT_COMMIT}`."""

_OWN_CREDITS = "Built from the files below. Their licence applies: state it here before you publish."


def build_msr(
    out: Path, source: Path | None = None, name: str | None = None, seed: int = 0, skip_invalid: bool = False
) -> Description:
    """Write the dataset to `out`, from a folder of corpora, a treebank, or the publishers."""
    check_replaceable(out, "msr")
    folder = source or corpora_folder()
    if source is None or holds_corpora(source):
        treebanks = shared_task_treebanks(folder if holds_corpora(folder) else None)
        licences = ["cc-by-sa-4.0", "cc-by-nc-sa-4.0"]
        about = Description("MSR: English surface realization", _SUMMARY, _CREDITS, licences, {}, {})
    else:
        treebanks = user_treebanks(source)
        about = Description("Surface realization", _SUMMARY, _OWN_CREDITS, ["unknown"], {}, {}, language=None)
    if name is not None:
        if len(treebanks) > 1:
            raise NlgError(f"--name is for one treebank, and there are {len(treebanks)}")
        treebanks[0].name = config_name(name)
    about.settings["seed"] = seed
    with staged(out) as scratch:
        for treebank in treebanks:
            for path in chain(*treebank.files.values(), treebank.inputs.values()):
                about.sources[f"{path.absolute().parent.name}/{path.name}"] = sha256(path)
            for track in TRACKS:
                for split in filter(treebank.files.__contains__, SPLITS):
                    _write_split(scratch, treebank, track, split, seed, skip_invalid, about)
        if not about.splits:
            raise InputError(str(folder), None, "no usable tree in it")
        describe(scratch, "msr", about)
        check_replaceable(out, "msr")
    return about


def _write_split(
    folder: Path,
    treebank: Treebank,
    track: Track,
    split: str,
    seed: int,
    skip_invalid: bool,
    about: Description,
) -> None:
    config = f"{track}-{treebank.name}"
    official = treebank.inputs.get((track, split))
    left_out: Counter[str] = Counter()
    sentences = chain.from_iterable(read_sentences(p, skip_invalid, left_out) for p in treebank.files[split])
    rng = random.Random(f"{seed} {config} {split}")

    def rows() -> Iterator[Row]:
        for number, (tree, sentence) in enumerate(_pairs(sentences, track, official, split == "train"), 1):
            tree = tree.shuffled(rng)
            sentence = replace(sentence, id=sentence.id or f"{treebank.name}-{split}-{number}")
            yield make_row(tree if split == "train" else tree.without_answers(), sentence)

    file = f"{config}/{split}-00000.parquet"
    count = write_rows(folder / file, tqdm(rows(), f"{config} {split}", leave=False, disable=None))
    about.left_out.update({f"{config} {split}: {reason}": n for reason, n in left_out.items()})
    if count:
        about.splits.append(Split(config, split, count, _origin(official), {file: sha256(folder / file)}))


def _origin(official: Path | None) -> str:
    if official is None:
        return "converted"
    return "official" if sha256(official) in CHECKSUMS.values() else "official, from a copy that differs"


def _pairs(
    sentences: Iterator[Tree | None], track: Track, official: Path | None, answers: bool
) -> Iterator[tuple[Tree, Tree]]:
    """Each input tree with its sentence."""
    if official is None:
        yield from ((CONVERTERS[track](sentence), sentence) for sentence in sentences if sentence)
        return
    # Only their order ties official inputs to the references, so another UD release must not pass.
    for number, (tree, sentence) in enumerate(zip_longest(read_trees(official), sentences, fillvalue=()), 1):
        if sentence is None and tree:
            continue
        if not (isinstance(tree, Tree) and isinstance(sentence, Tree) and _matches(tree, sentence, answers)):
            cause = f"tree {number} does not match sentence {number} of the treebank; is that UD 2.3?"
            raise InputError(str(official), None, cause)
        yield replace(tree, kind=track), sentence


def _matches(tree: Tree, sentence: Tree, answers: bool) -> bool:
    words = {"_", *(word.lower() for node in sentence.nodes for word in (node.lemma, node.form or "_"))}
    places = [node.original_id for node in tree.nodes if node.original_id is not None]
    return (
        (tree.kind == "deep" or len(tree) == len(sentence))
        and all(node.lemma.lower() in words for node in tree.nodes)
        and all(1 <= place <= len(sentence) for place in places)
        and (bool(places) or not answers)
    )
