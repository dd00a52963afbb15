"""Rows of trees to the token ids that the trainer takes."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from nlg_recipes.checkpoint.subword_codec import SubwordCodec
from nlg_recipes.corpora.rows import language_of, tree_from_row
from nlg_recipes.corpora.splits import evenly
from nlg_recipes.errors import NlgError
from nlg_recipes.languages import tree_language
from nlg_recipes.training.token_ids import FEATURES, token_ids
from nlg_recipes.trees.draft import Drafter
from nlg_recipes.trees.draft_fitting import fit_drafters
from nlg_recipes.trees.form_choice import FormChooser
from nlg_recipes.trees.lexicon import Lexicon, as_word
from nlg_recipes.trees.linearizer import InputFormat, Linearizer, prepare
from nlg_recipes.trees.ranker import FamilyRanker
from nlg_recipes.trees.ranker_fitting import fit_rankers
from nlg_recipes.trees.style import Styles

_MOST_FITTED = 25_000  # trees that the draft and the lexicon learn from, which bounds their memory
_MOST_RANKED = 300_000  # words that a ranker learns from, at some 3 KB each
_FOLDS = 3


def fit_linearizers(
    treebanks: dict[str, Any], input_format: InputFormat, start: Linearizer | None = None
) -> list[Linearizer]:
    """The linearizer to ship, then one for each fold of the training rows.

    A draft is better on the trees that it learned from. The model must see drafts as faulty as those
    of new trees, so row i is drafted by fold i modulo the folds, which has not seen it.

    Args:
        treebanks: The training rows, by treebank.
        input_format: What the model reads.
        start: A checkpoint's linearizer, to which the rows are added if it has their language and track, and
            that format.
    """
    total = sum(map(len, treebanks.values()))
    codes = sorted({language_of(rows[0]) for rows in treebanks.values()})
    if len(codes) > 1:
        raise NlgError(f"a run trains on one language, not on {' and '.join(codes)}")
    language = tree_language(codes[0])
    numbered, texts, offset = [], [], 0
    for name, rows in treebanks.items():
        share = max(1, len(rows) * _MOST_FITTED // total)
        for place, row in enumerate(evenly(rows, share).to_list()):
            number = offset + place * len(rows) // min(share, len(rows))
            numbered.append((number, name, prepare(tree_from_row(row), row["track"], input_format, language)))
            texts.append(row.get("text") or "")
        offset += len(rows)
    tracks = {tree.kind for _, _, tree in numbered}
    if len(tracks) > 1:
        raise NlgError("a run trains on shallow configs or on deep ones, not on both")
    if start and (start.track not in tracks or start.input_format != input_format or start.language.code != codes[0]):
        start = None
    language = start.language if start else language.learn(zip((tree for _, _, tree in numbered), texts, strict=True))
    # The model has learnt its checkpoint's styles, so new trees take the nearest. Pre-training leaves but one.
    has_styles = start and len(start.styles.names) > 1
    styles = start.styles if start and has_styles else Styles.fit((name, tree) for _, name, tree in numbered)
    nodes = (node for _, _, tree in numbered for node in tree.nodes)
    lexicon = Lexicon.fit(
        map(as_word, nodes) if "deep" in tracks else nodes, language, start.lexicon if start else None
    )
    folds = _FOLDS if input_format == "nested" else 0
    styled = [(number, tree, styles.guess(tree)) for number, _, tree in numbered]
    earlier, chooser = start.drafter if start else None, FormChooser({})
    drafters: Sequence[Drafter | FamilyRanker]
    if isinstance(earlier, FamilyRanker) or (earlier is None and language.ranks_families):
        styled = styled[:: 1 + sum(len(tree) for _, tree, _ in styled) // _MOST_RANKED]
        drafters = fit_rankers(styled, language.question_words, folds, earlier)
        chooser = FormChooser.fit(
            ((tree, style) for _, tree, style in styled), lexicon, start.chooser if start else None
        )
    else:
        drafters = fit_drafters(styled, language, folds, earlier)
    whole, *others = drafters
    linearizer = Linearizer("deep" if "deep" in tracks else "shallow", input_format, styles, whole, lexicon, chooser)
    return [linearizer, *(replace(linearizer, drafter=drafter) for drafter in others or [whole])]


def encode_rows(rows: Any, folds: list[Linearizer], codec: SubwordCodec, longest: int, path: Path) -> int:
    """Write the examples of at most `longest` tokens on each side to an Arrow file, and count them."""

    def encode(batch: dict[str, list[Any]], numbers: list[int]) -> dict[str, list[Any]]:
        sources, targets = [], []
        for number, values in zip(numbers, zip(*batch.values(), strict=True), strict=True):
            row, linearizer = dict(zip(batch, values, strict=True)), folds[number % len(folds)]
            draft = linearizer.draft(tree_from_row(row))
            sources.append(linearizer.source(draft))
            targets.append(linearizer.target(draft, row["tokens"]))
        return token_ids(sources, targets, codec, longest)

    examples = rows.map(
        encode,
        batched=True,
        with_indices=True,
        remove_columns=rows.column_names,
        features=FEATURES,
        cache_file_name=str(path),
        load_from_cache_file=False,
        new_fingerprint="examples",  # or the function would be hashed, with its draft weights
        desc="Linearizing",
    )
    return len(examples)
