"""The scores of plans and of their texts as `evaluate` metrics."""

from pathlib import Path
from typing import Any

import evaluate
from datasets import Features, List, Value

from nlg_recipes.corpora.parsing import Parser
from nlg_recipes.errors import NlgError
from nlg_recipes.metrics.cohesion import score_cohesion
from nlg_recipes.metrics.pqm import ORDER_WEIGHT, score_plans
from nlg_recipes.metrics.webnlg import score_by_type, signature
from nlg_recipes.triples.fields import make_triple
from nlg_recipes.triples.triple import Entry, Plan, Reference

_TEXT, _PLAN = Value("string"), List(List(Value("int32")))


def _described(description: str, inputs: str, **features: Any) -> evaluate.MetricInfo:
    return evaluate.MetricInfo(description, "", Features(features), inputs)


class PlanQuality(evaluate.Metric):
    """PQM, with its parts `tau` and `alpha`."""

    def _info(self) -> evaluate.MetricInfo:
        inputs = "predictions: a plan for each entry. references: a list of plans for each. weight: lambda."
        return _described("The plan quality metric.", inputs, predictions=_PLAN, references=List(_PLAN))

    def _compute(
        self, predictions: list[Plan], references: list[list[Plan]], weight: float = ORDER_WEIGHT
    ) -> dict[str, float]:
        return score_plans(predictions, references, weight)


class WebNLG(evaluate.Metric):
    """BLEU and chrF++; given the triples, also the percentage of them with a value missing."""

    def _info(self) -> evaluate.MetricInfo:
        inputs = (
            "predictions: a text for each entry. references: a list of texts for each.\n"
            "triples, optional: a list of [subject, predicate, object] for each. types, optional: a name for each."
        )
        return _described("The scores of WebNLG 2020.", inputs, predictions=_TEXT, references=List(_TEXT))

    def _compute(
        self,
        predictions: list[str],
        references: list[list[str]],
        triples: list[list[list[str]]] | None = None,
        types: list[str] | None = None,
    ) -> dict[str, Any]:
        if any(column is not None and len(column) != len(references) for column in (triples, types)):
            raise NlgError("triples and types must have an item for each entry")
        entries = [
            Entry(str(n), tuple(make_triple(fact, "triples", n) for fact in facts), tuple(map(Reference, texts)))
            for n, (texts, facts) in enumerate(zip(references, triples or [[]] * len(references), strict=True), 1)
        ]
        scores, by_type = score_by_type(predictions, entries, types)
        for subset in () if triples else (scores, *by_type.values()):
            del subset["missing"]
        return {**scores, "by_type": by_type, "signature": signature()}


class Cohesion(evaluate.Metric):
    """Words and sentences a text, and coordinations and dependent clauses a sentence."""

    def _info(self) -> evaluate.MetricInfo:
        inputs = "predictions: texts. parser: a Stanza model folder; by default Stanza's English model, a download."
        return _described("Cohesion measures, by rules over UD parses.", inputs, predictions=_TEXT)

    def _compute(self, predictions: list[str], parser: str | Path | None = None) -> dict[str, Any]:
        model = Parser(Path(parser) if parser else None)
        return {**score_cohesion(model.parse_texts(predictions)), "parser": model.identity()}
