"""Giving each reference its hypothesis, or saying why the files do not go together."""

import logging
from collections.abc import Sequence

from nlg_recipes.errors import InputError, NlgError
from nlg_recipes.files import PathLike
from nlg_recipes.metrics.sentences import SKIPPED, Sentence, SentenceFile, read_sentences
from nlg_recipes.metrics.tokenization import looks_untokenized

logger = logging.getLogger(__name__)

_UNTOKENIZED = (
    "warning: %s looks untokenized, so the scores are not the shared task's; "
    'punctuation and clitics must stand apart, as in "it is n\'t ." (`nlg realize --tokens`)'
)


def read_paired(
    outputs: Sequence[PathLike], reference: PathLike, skip_invalid: bool = False
) -> tuple[list[list[str]], list[Sentence]]:
    """The hypotheses of each output file, in the order of the references, and those references.

    With `skip_invalid`, a malformed tree among the references is left out, with its hypotheses.
    """
    if [*outputs, reference].count("-") > 1:
        raise NlgError("only one of the files can be standard input (-)")
    files = [read_sentences(path) for path in outputs]
    gold = read_sentences(reference, skip_invalid)
    references = _references(gold)
    paired = [_hypotheses(file, gold, references) for file in files]
    if not (scored := [place for place, sentence in enumerate(references) if sentence is not SKIPPED]):
        raise InputError(gold.source, None, "no tree is left to score")
    paired = [[hypotheses[place] for place in scored] for hypotheses in paired]
    references = [references[place] for place in scored]

    tokenized = [sentence.text for sentence in references]
    if gold.layout != "ud" and looks_untokenized(tokenized):
        logger.warning(_UNTOKENIZED, gold.source)
        tokenized = []
    for file, hypotheses in zip(files, paired, strict=True):
        if looks_untokenized(hypotheses, tokenized):
            logger.warning(_UNTOKENIZED, file.source)
        if empty := hypotheses.count(""):
            logger.warning("warning: %s: empty hypotheses: %d of %d", file.source, empty, len(hypotheses))
    return paired, references


def _references(gold: SentenceFile) -> list[Sentence]:
    for sentence in gold.sentences:
        if not sentence.text and gold.layout in ("submission", "json"):
            raise InputError(gold.source, sentence.line, "the reference is empty")
    references = [sentence for sentence in gold.sentences if sentence.text]
    if not references:
        raise InputError(gold.source, None, "the file is empty")
    return references


def _hypotheses(file: SentenceFile, gold: SentenceFile, references: list[Sentence]) -> list[str]:
    if file.layout == "submission" and file.sentences[0].id:
        return _by_id(file, references, gold.source)
    texts = _by_line(file, gold, len(references)) if file.layout == "lines" else _texts(file)
    if len(texts) != len(references):
        cause = f"{len(texts)} hypotheses, but {gold.source} has {len(references)} references"
        raise InputError(file.source, None, cause)
    return texts


def _texts(file: SentenceFile) -> list[str]:
    return [sentence.text for sentence in file.sentences]


def _by_line(file: SentenceFile, gold: SentenceFile, count: int) -> list[str]:
    """A blank line is an empty hypothesis, unless the references leave no place for it."""
    texts = _texts(file)
    if len(texts) >= len(gold.sentences) > count:
        beside = list(zip(texts, gold.sentences, strict=False))
        stray = [reference.line for text, reference in beside if text and not reference.text]
        if not stray:  # the two files are spaced alike
            texts = [text for text, reference in beside if reference.text] + texts[len(beside) :]
        elif len(texts) == len(gold.sentences) and gold.sentences[-1].text:
            raise InputError(gold.source, stray[0], f"the reference is blank, but not that line of {file.source}")
    while len(texts) > count and not texts[-1]:
        texts.pop()
    filled = [text for text in texts if text]
    if len(texts) > len(filled) == count:
        logger.warning("warning: %s: skipped blank lines, since the others match the references", file.source)
        return filled
    return texts


def _by_id(file: SentenceFile, references: list[Sentence], gold_source: str) -> list[str]:
    """The task numbers the sentences from 1; the references' own ids serve where they fit better."""
    texts = {sentence.id: sentence.text for sentence in file.sentences}
    numbers: list[str | None] = [str(number) for number in range(1, len(references) + 1)]
    ids = max(numbers, [reference.id for reference in references], key=lambda ids: len(texts.keys() & ids))
    known = set(ids)
    for sentence in file.sentences:
        if sentence.id not in known:
            cause = f"sent_id {sentence.id} is not in {gold_source}, which runs from {ids[0]} to {ids[-1]}"
            raise InputError(file.source, sentence.line, cause)
    if len(texts) < len(ids):
        cause = f"{len(texts)} hypotheses, but {gold_source} has {len(ids)} references"
        missing = next((sent_id for sent_id in ids if sent_id not in texts), None)
        detail = f"the first one missing is sent_id {missing}" if missing else "its ids repeat or are absent"
        raise InputError(file.source, None, f"{cause}; {detail}")
    return [texts[sent_id] for sent_id in ids]
