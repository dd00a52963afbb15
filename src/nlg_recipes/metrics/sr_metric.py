"""The shared task's scores as an `evaluate` metric. Importing evaluate takes seconds, so it stands apart."""

import logging

import datasets
import evaluate

from nlg_recipes.metrics.sr import score_sr, signature
from nlg_recipes.metrics.tokenization import looks_untokenized

logger = logging.getLogger(__name__)


class SurfaceRealization(evaluate.Metric):
    """BLEU, NIST and DIST as in the SR'19 and SR'20 shared tasks. It needs no network."""

    def _info(self) -> evaluate.MetricInfo:
        text = datasets.Value("string")
        return evaluate.MetricInfo(
            description="BLEU, NIST and DIST as in the SR'19 and SR'20 shared tasks.",
            citation="",
            inputs_description=(
                "predictions, references: one string for each sentence, its tokens joined by spaces.\n"
                "Returns bleu (0-100), nist, dist (0-100) and their signature."
            ),
            features=datasets.Features({"predictions": text, "references": text}),
        )

    def _compute(self, predictions: list[str], references: list[str]) -> dict[str, float | str]:
        if looks_untokenized(predictions, [] if looks_untokenized(references) else references):
            logger.warning("warning: the predictions look untokenized; the scores are not the shared task's")
        return {**score_sr(predictions, references), "signature": signature()}
