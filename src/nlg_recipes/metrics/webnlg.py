"""The scores of a text written from triples: sacreBLEU's BLEU and chrF++, and the values that it lacks."""

from collections.abc import Sequence
from importlib.metadata import version
from itertools import zip_longest

import numpy as np
from sacrebleu.metrics import BLEU, CHRF

from nlg_recipes.errors import NlgError
from nlg_recipes.languages.en.mentions import missing_triples
from nlg_recipes.metrics.bootstrap import Comparison, compare
from nlg_recipes.triples.triple import Entry

Scores = dict[str, float]
_BLEU_WIDTH = 10  # two lengths, then the matches and the totals of four orders


def score_texts(texts: Sequence[str], entries: Sequence[Entry]) -> Scores:
    """`bleu`, `chrf`, and `missing`: the percentage of triples with a value that their text lacks."""
    return score_by_type(texts, entries, None)[0]


def score_by_type(
    texts: Sequence[str], entries: Sequence[Entry], types: Sequence[str] | None
) -> tuple[Scores, dict[str, Scores]]:
    """The scores of all entries, and those of each type with its count of `entries`.

    Args:
        texts: an output for each entry.
        entries: the sets of triples with their reference texts.
        types: a name for each entry, such as `seen`; or None for no subsets.
    """
    statistics = _statistics(texts, entries)

    def scores(rows: np.ndarray) -> Scores:
        return {name: float(score) for name, score in _scores(rows.sum(axis=0)).items()}

    subsets = {name: statistics[np.array(types) == name] for name in sorted(set(types or ()))}
    return scores(statistics), {name: {**scores(rows), "entries": len(rows)} for name, rows in subsets.items()}


def compare_texts(
    texts: Sequence[str], baseline: Sequence[str], entries: Sequence[Entry], resamples: int = 1000, seed: int = 0
) -> dict[str, Comparison]:
    """Compare two outputs for the same entries by paired bootstrap, with `resamples` draws from `seed`."""
    return compare(np.stack([_statistics(output, entries) for output in (texts, baseline)]), _scores, resamples, seed)


def signature() -> str:
    """How the scores are computed, to be quoted with them."""
    versions = f"sacrebleu:{version('sacrebleu')}|version:{version('nlg-recipes')}"
    return f"webnlg|nrefs:var|case:mixed|tok:13a|smooth:exp|nc:6|nw:2|{versions}"


def _statistics(texts: Sequence[str], entries: Sequence[Entry]) -> np.ndarray:
    """A row for each entry, whose sums over any subset give its scores."""
    if not entries or len(texts) != len(entries):
        raise NlgError(f"{len(texts)} texts for {len(entries)} entries")
    if bare := [entry.id for entry in entries if not entry.texts]:
        raise NlgError(f"entry {bare[0]} has no reference text")
    # None marks a reference as absent. An empty one would pass for the closest in length to a short text.
    streams = list(zip_longest(*(entry.texts for entry in entries)))
    bleu, chrf = (metric._extract_corpus_statistics(list(texts), streams) for metric in _metrics())
    values = [(len(missing_triples(e.triples, text)), len(e.triples)) for text, e in zip(texts, entries, strict=True)]
    return np.hstack([bleu, chrf, values])


def _scores(totals: np.ndarray) -> dict[str, np.ndarray]:
    def along(metric: BLEU | CHRF, counts: np.ndarray) -> np.ndarray:
        return np.apply_along_axis(lambda row: metric._compute_score_from_stats(row.tolist()).score, -1, counts)

    bleu, chrf = _metrics()
    return {
        "bleu": along(bleu, totals[..., :_BLEU_WIDTH]),
        "chrf": along(chrf, totals[..., _BLEU_WIDTH:-2]),
        "missing": 100 * totals[..., -2] / np.maximum(totals[..., -1], 1),
    }


def _metrics() -> tuple[BLEU, CHRF]:
    return BLEU(), CHRF(word_order=2)
