"""WikiText-UD: automatically parsed sentences, as shallow and deep trees for pre-training."""

import hashlib
import logging
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from nlg_recipes.corpora import texts
from nlg_recipes.corpora.card import USER_CREDITS, Description
from nlg_recipes.corpora.downloads import sha256
from nlg_recipes.corpora.folder import check_replaceable, new_dataset
from nlg_recipes.corpora.parsing import Parser
from nlg_recipes.corpora.rows import Row, make_row
from nlg_recipes.corpora.selection import held_out_keys, select
from nlg_recipes.corpora.sentences import CONVERTERS
from nlg_recipes.corpora.shards import Shards
from nlg_recipes.corpora.treebanks import (
    TRACKS,
    corpora_folder,
    holds_corpora,
    shared_task_references,
    user_treebanks,
)
from nlg_recipes.errors import NlgError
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


@dataclass(frozen=True)
class Options:
    """The options of `nlg build wikitext-ud`, whose --help explains them."""

    source: Path | None = None
    limit: int = 500_000
    max_chars: int = 150
    parser: Path | None = None
    exclude: Sequence[Path] = ()
    exclude_msr: bool = True
    shard_size: int = 5000
    seed: int = 0
    skip_invalid: bool = False


class Source(NamedTuple):
    """What a build reads."""

    files: list[Path]
    from_hub: bool
    held_out_files: list[Path]
    held_out: set[str]  # the keys of their sentences


def build_wikitext(out: Path, options: Options, part: tuple[int, int] | None = None) -> Description | None:
    """Write the dataset to `out`. With `part` (i, n), write only every nth shard, from the ith."""
    check_replaceable(out, "wikitext-ud")
    source, parser, left_out = find_source(options), Parser(options.parser), Counter[str]()
    description = describe(source, options, parser)
    shards = Shards(out, shard_settings(source, description))
    for index, batch in shards.unfinished(read_source(source, options, left_out), options.shard_size, part):
        trees = map(to_ud23, parse(batch, parser, first_id=index * options.shard_size + 1))
        shards.write(index, make_rows(trees, options.seed, index))
    if part is not None:
        return None
    with new_dataset(out, "wikitext-ud") as dataset:
        dataset.left_out.update(left_out)
        shards.join(dataset)
        description = dataset.describe(description)
    shards.remove()
    return description


def find_source(options: Options) -> Source:
    """The files of `options.source`, or else WikiText-103 from the Hub, and the sentences to hold out."""
    place = options.source
    if place is not None and holds_corpora(place):
        # Sorted, wikitext-103 comes before wikitext-2.
        if not (editions := sorted(path for path in place.glob("wikitext*") if path.is_dir())):
            raise NlgError(f"{place} is a folder of corpora without WikiText; name a text or its folder")
        place = editions[0]
        log.info("Reading %s", place)
    files = texts.download_wikitext() if place is None else texts.source_files(place)
    references = list(_references(options))
    return Source(files, place is None, references, held_out_keys(references))


def read_source(source: Source, options: Options, left_out: Counter[str]) -> Iterator[str | Tree]:
    """The first `options.limit` sentences that are fit, as text or already parsed. `left_out` counts the others."""
    streams = [texts.read_source(path, options.skip_invalid, left_out) for path in source.files]
    # WikiText's files are one text, whose first sentences are asked for.
    sentences = chain(*streams) if source.from_hub else texts.round_robin(streams)
    kept = islice(select(sentences, options.max_chars, source.held_out, left_out), options.limit)
    yield from tqdm(kept, total=options.limit, unit=" sentences", disable=None)


def parse(batch: list[str | Tree], parser: Parser, first_id: int) -> list[Tree]:
    """The UD trees of the sentences that give exactly one. Those without an id are numbered from `first_id`."""
    parsed = parser.parse([sentence for sentence in batch if isinstance(sentence, str)])
    trees = (next(parsed) if isinstance(sentence, str) else sentence for sentence in batch)
    return [replace(tree, id=tree.id or str(number)) for number, tree in enumerate(trees, first_id) if tree]


def make_rows(trees: Iterable[Tree], seed: int, shard: int) -> dict[Track, Iterator[Row]]:
    """For each track, the rows of these UD trees. The seed and the shard's index decide the nodes' shuffle."""
    sentences = list(trees)

    def rows(track: Track) -> Iterator[Row]:
        rng = random.Random(f"{seed} {track} {shard}")
        return (make_row(CONVERTERS[track](tree).shuffled(rng), tree) for tree in sentences)

    return {track: rows(track) for track in TRACKS}


def shard_settings(source: Source, description: Description) -> dict[str, object]:
    """All that decides the rows, and so must be the same in every shard."""
    digests = {"sources": _digest(description.sources.values()), "held-out sentences": _digest(sorted(source.held_out))}
    return description.settings | digests


def describe(source: Source, options: Options, parser: Parser) -> Description:
    """The card. Only WikiText's own files get its credits and its licence."""
    files, from_hub, sources = source.files, source.from_hub, {}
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
    settings["held-out files"] = ", ".join(path.name for path in source.held_out_files) or "none"
    if from_hub or all(path.name.startswith(("wiki.train.", "wiki.valid.", "wiki.test.")) for path in files):
        return Description("WikiText-UD", _SUMMARY, _WIKITEXT_CREDITS, ["cc-by-sa-3.0"], sources, settings)
    return Description("Parsed text for surface realization", _SUMMARY, USER_CREDITS, ["unknown"], sources, settings)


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


def _digest(items: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(items).encode()).hexdigest()
