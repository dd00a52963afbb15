"""WikiText-UD: automatically parsed sentences, as shallow and deep trees for pre-training."""

import hashlib
import logging
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from itertools import chain, count, islice
from pathlib import Path

from tqdm import tqdm

from nlg_recipes.corpora import texts
from nlg_recipes.corpora.card import Description, Split
from nlg_recipes.corpora.downloads import sha256
from nlg_recipes.corpora.folder import check_replaceable, describe
from nlg_recipes.corpora.parsing import Parser
from nlg_recipes.corpora.rows import Row, make_row
from nlg_recipes.corpora.selection import held_out_keys, select
from nlg_recipes.corpora.sentences import CONVERTERS, NOT_ONE_TREE
from nlg_recipes.corpora.shards import Shards
from nlg_recipes.corpora.treebanks import (
    TRACKS,
    corpora_folder,
    holds_corpora,
    shared_task_references,
    user_treebanks,
)
from nlg_recipes.errors import NlgError
from nlg_recipes.files import staged
from nlg_recipes.languages.en.ud23 import to_ud23
from nlg_recipes.trees.tree import Track, Tree

log = logging.getLogger(__name__)

_SUMMARY = """\
Automatically parsed English sentences as shallow and deep inputs, for pre-training a surface realizer. The
trees are a parser's output, with its errors. Their tags, lemmas, features and relations are brought in line
with English EWT in UD 2.3, and then converted as `nlg convert` does."""
_WIKITEXT_CREDITS = """\
Text: WikiText, by Merity, Xiong, Bradbury and Socher, from articles by Wikipedia's contributors
(<https://huggingface.co/datasets/Salesforce/wikitext>), licensed CC BY-SA 3.0."""
_OWN_CREDITS = """\
Built from the files below. Their licences apply: state them here, and credit their makers, before you
publish."""


@dataclass(frozen=True)
class Options:
    source: Path | None = None
    limit: int = 500_000
    max_chars: int = 150
    parser: Path | None = None
    exclude: Sequence[Path] = ()
    exclude_msr: bool = True
    shard_size: int = 5000
    seed: int = 0
    skip_invalid: bool = False


def build_wikitext(out: Path, options: Options, part: tuple[int, int] | None = None) -> Description | None:
    """Write the dataset to `out`. With `part` (i, n), write only every nth shard, from the ith."""
    check_replaceable(out, "wikitext-ud")
    files, from_hub = _sources(options.source)
    references = list(_references(options))
    held_out = held_out_keys(references)
    parser = Parser(options.parser)
    about = _description(files, from_hub, options, parser)
    about.settings["held-out files"] = ", ".join(path.name for path in references) or "none"
    digests = {"sources": _digest(about.sources.values()), "held-out sentences": _digest(sorted(held_out))}
    shards = Shards(out, about.settings | digests)

    left_out: Counter[str] = Counter()
    streams = [texts.read_source(path, options.skip_invalid, left_out) for path in files]
    # WikiText's files are one text, whose first sentences are asked for.
    sentences = chain(*streams) if from_hub else texts.round_robin(streams)
    kept = islice(select(sentences, options.max_chars, held_out, left_out), options.limit)
    records, resumed = {}, 0
    with tqdm(total=options.limit, unit=" sentences", disable=None) as progress:
        for index in count():
            if not (batch := list(islice(kept, options.shard_size))):
                break
            if part is None or index % part[1] == part[0] - 1:
                if record := shards.finished(index):
                    resumed += 1
                else:
                    trees = _trees(batch, index * options.shard_size, parser)
                    record = shards.write(index, {t: _rows(trees, t, options.seed, index) for t in TRACKS})
                records[index] = record
                left_out[NOT_ONE_TREE] += len(batch) - record["rows"]
            progress.update(len(batch))
    if resumed:
        log.info("%d of %d shards were already finished", resumed, len(records))
    if part is not None:
        log.info("Part %d/%d is in %s; run without --part once all parts are there", *part, shards.folder)
        return None

    about.left_out = dict(+left_out)
    if not (rows := sum(record["rows"] for record in records.values())):
        shards.remove()
        reasons = ", ".join(f"{reason}: {n}" for reason, n in about.left_out.items()) or "it is empty"
        raise NlgError(f"no usable sentence in {options.source or texts.WIKITEXT} ({reasons})")
    with staged(out) as scratch:
        for track in TRACKS:
            split = Split(track, "train", rows, "converted", {})
            for index, record in records.items():
                if record["rows"]:
                    name = f"{track}/train-{index:06d}.parquet"
                    shards.copy(index, track, scratch / name)
                    split.files[name] = record["checksums"][track]
            about.splits.append(split)
        describe(scratch, "wikitext-ud", about)
        check_replaceable(out, "wikitext-ud")
    shards.remove()
    return about


def _sources(source: Path | None) -> tuple[list[Path], bool]:
    """The files to read, and whether they are the Hub's."""
    if source is None:
        return texts.download_wikitext(), True
    if holds_corpora(source):
        # Sorted, wikitext-103 comes before wikitext-2.
        if not (editions := sorted(path for path in source.glob("wikitext*") if path.is_dir())):
            raise NlgError(f"{source} is a folder of corpora without WikiText; name a text or its folder")
        source = editions[0]
        log.info("Reading %s", source)
    return texts.source_files(source), False


def _references(options: Options) -> Iterator[Path]:
    """The files whose sentences are held out."""
    if options.exclude_msr:
        near = [options.source, options.source.resolve().parent] if options.source else []
        folder = next(filter(holds_corpora, [*near, corpora_folder()]), None)
        try:
            yield from shared_task_references(folder)
        except NlgError as error:
            raise NlgError(f"{error}; --no-exclude-msr builds without its dev and test sets") from None
    for path in options.exclude:
        if not path.is_dir():
            yield path
            continue
        splits = [treebank.files.get(s, []) for treebank in user_treebanks(path) for s in ("validation", "test")]
        if not any(splits):
            raise NlgError(f"{path} has no dev or test file to exclude; name the files themselves")
        yield from chain(*splits)


def _description(files: list[Path], from_hub: bool, options: Options, parser: Parser) -> Description:
    sources = {}
    for path in files:
        inside = options.source is not None and path != options.source and not from_hub
        sources[path.relative_to(options.source or "").as_posix() if inside else path.name] = sha256(path)
    settings: dict[str, object] = {
        "nlg-recipes": version("nlg-recipes"),
        "parser": "none: the source is parsed" if all(map(texts.is_conllu, files)) else parser.identity(),
        "limit": options.limit,
        "max-chars": options.max_chars,
        "shard-size": options.shard_size,
        "seed": options.seed,
    }
    if from_hub:
        settings["Hub revision"] = f"{texts.WIKITEXT}@{texts.WIKITEXT_REVISION}"
    if from_hub or all(path.name.startswith(("wiki.train.", "wiki.valid.", "wiki.test.")) for path in files):
        return Description("WikiText-UD", _SUMMARY, _WIKITEXT_CREDITS, ["cc-by-sa-3.0"], sources, settings)
    return Description("Parsed text for surface realization", _SUMMARY, _OWN_CREDITS, ["unknown"], sources, settings)


def _digest(items: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(items).encode()).hexdigest()


def _trees(batch: list[str | Tree], offset: int, parser: Parser) -> list[Tree]:
    parsed = parser.parse([sentence for sentence in batch if isinstance(sentence, str)])
    trees = (next(parsed) if isinstance(sentence, str) else sentence for sentence in batch)
    numbered = enumerate(trees, offset + 1)
    return [to_ud23(replace(tree, id=tree.id or str(number))) for number, tree in numbered if tree]


def _rows(trees: list[Tree], track: Track, seed: int, shard: int) -> Iterator[Row]:
    rng = random.Random(f"{seed} {track} {shard}")
    return (make_row(CONVERTERS[track](tree).shuffled(rng), tree) for tree in trees)
