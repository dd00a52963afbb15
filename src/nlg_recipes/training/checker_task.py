"""The task `checker`: from a text and its facts to each fact's verdict and each word's support."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pyarrow as pa
import torch
from torch.nn.functional import softplus

from nlg_recipes.checkpoint.checker_codec import CheckerCodec, collate
from nlg_recipes.checkpoint.checker_model import CheckerModel
from nlg_recipes.checkpoint.settings import CheckerSettings
from nlg_recipes.corpora.faults import SUPPORTED, UNKNOWN
from nlg_recipes.corpora.splits import CHECKS, evenly
from nlg_recipes.engines.checker import live_checker_engine
from nlg_recipes.errors import NlgError
from nlg_recipes.evaluation import checks as check_evaluation
from nlg_recipes.evaluation.shard import current_shard
from nlg_recipes.languages import triple_language
from nlg_recipes.languages.en.checking import Casing, split_text
from nlg_recipes.metrics.detection import auc, best_thresholds
from nlg_recipes.pipelines.checker import Checker
from nlg_recipes.training.data import Rows
from nlg_recipes.training.loss import Loss
from nlg_recipes.training.models import InitialModel, load_model
from nlg_recipes.training.task import Prepared, Scorer, Task
from nlg_recipes.triples.evidence import Evidence, Thresholds
from nlg_recipes.triples.facts import read_facts
from nlg_recipes.triples.triple import Triple

logger = logging.getLogger(__name__)

_VERDICTS = ("stated", "missing", "contradicted", "unstated")
_ALLOWED = ((1, 0, 0), (0, 1, 0), (0, 0, 1), (0, 1, 1))  # for each of those labels, the model's answers that are right
_KIND_WEIGHT = 0.3  # of telling `missing` from `contradicted`, which matters less than telling either from `stated`
_NOISY = "rel2text"  # its labels also count poor wording as wrong, so it sets no threshold
_COLUMNS = ("input_ids", "match_ids", "segment_ids", "verdicts", "support")


@dataclass(frozen=True)
class CheckerTask(Task):
    metric = "auc"
    evaluate = staticmethod(check_evaluation.evaluate_checkpoint)

    def check(self, configs: Sequence[str]) -> None:
        if set(configs) != {CHECKS}:
            raise NlgError(f"the task checker reads the config {CHECKS}, as `nlg build checks` makes it")

    def load_model(self, name: str, **options: Any) -> InitialModel:
        return load_model(name, auto_class=CheckerModel, peft_task=None, **options)

    def prepare(self, initial: InitialModel, train_rows: Rows, dev_rows: Rows, path: Path) -> Prepared:
        if dev_rows and len(set(self._dev(dev_rows)["faithful"])) < 2:
            raise NlgError("the dev rows must hold both faithful and unfaithful texts, which set the thresholds")
        rows, longest = train_rows[CHECKS], self.longest(initial.model)
        examples = _encode_rows(rows, CheckerCodec(initial.tokenizer.backend_tokenizer.to_str()))
        schema = pa.schema(dict.fromkeys(_COLUMNS, pa.list_(pa.int32())))
        table = pa.Table.from_pylist([example for example in examples if len(example["input_ids"]) <= longest], schema)
        with pa.ipc.new_stream(str(path), schema) as writer:
            writer.write_table(table)
        settings = CheckerSettings(initial.base_model, initial.base_revision)
        return Prepared(settings, len(table), len(rows) - len(table))

    def collator(self, initial: InitialModel) -> Callable[[list[Any]], Any]:
        def batch(examples: list[Any]) -> dict[str, torch.Tensor]:
            verdicts = torch.tensor([verdict for example in examples for verdict in example["verdicts"]])
            return collate(examples, support=UNKNOWN) | {"verdicts": verdicts}

        return batch

    def loss(self, model: Any, examples: Any) -> Loss:
        return checker_loss

    def dev_scorer(self, settings: CheckerSettings, tokenizer: Any, dev_rows: Rows) -> Scorer:
        def score(model: Any) -> dict[str, float]:
            evidence, faithful = self._weigh(model, tokenizer, dev_rows)
            return {"auc": auc([found.score for found in evidence], faithful)}

        return score

    def calibrate(self, settings: Any, initial: InitialModel, dev_rows: Rows) -> Any:
        if not dev_rows:
            logger.warning("There is no validation split, so the checker's thresholds stay at 0.5")
            return settings
        return replace(settings, thresholds=best_thresholds(*self._weigh(initial.model, initial.tokenizer, dev_rows)))

    def _weigh(self, model: Any, tokenizer: Any, dev_rows: Rows) -> tuple[list[Evidence], list[bool]]:
        checker, rows = Checker(live_checker_engine(model, tokenizer), Thresholds()), self._dev(dev_rows)
        return check_evaluation.weigh_rows(checker, rows, current_shard()), list(rows["faithful"])

    def _dev(self, dev_rows: Rows) -> Any:
        rows = dev_rows[CHECKS]
        clean = [place for place, corpus in enumerate(rows["corpus"]) if corpus != _NOISY]
        by_label = sorted(clean or range(len(rows)), key=list(rows["faithful"]).__getitem__)  # a sample gets both
        return evenly(rows.select(by_label, keep_in_memory=True), self.max_dev_samples)


def checker_loss(model: Any, plain_model: Any, batch: dict[str, torch.Tensor]) -> torch.Tensor:
    """The cross-entropy of the verdicts and of the words' support, per clause.

    A sentence's odds of being unsupported are the sum of its tokens' odds, and the loss takes them the same way: the
    sum is to be low over a text's supported words, and high over each group of words that holds an unsupported claim.
    """
    verdicts, tokens = model(**{name: batch[name] for name in ("input_ids", "match_ids", "segment_ids")})
    verdicts, tokens, labels, support = (
        verdicts.float().log_softmax(1),
        tokens.float(),
        batch["verdicts"],
        batch["support"],
    )
    allowed = torch.tensor(_ALLOWED, dtype=torch.bool, device=labels.device)
    exact = -_log_sum(verdicts, allowed[labels])
    rough = -_log_sum(verdicts, allowed[(labels > 0) * _VERDICTS.index("unstated")])
    total = (rough + _KIND_WEIGHT * (exact - rough)).sum() + softplus(_log_sum(tokens, support == SUPPORTED)).sum()
    for group in range(1, int(support.max()) + 1):
        total = total + softplus(-_log_sum(tokens, support == group))[(support == group).any(1)].sum()
    return total / len(labels)


def _log_sum(logits: torch.Tensor, chosen: torch.Tensor) -> torch.Tensor:
    return logits.masked_fill(~chosen, -1e4).logsumexp(1)


def _encode_rows(rows: Any, codec: CheckerCodec) -> Iterator[dict[str, list[int]]]:
    language = triple_language()
    for row in rows:
        read = read_facts((Triple(*triple) for triple in row["triples"]), language)
        sizes = (len(read), len(row["text"].split())) == (len(row["verdicts"]), len(row["support"]))
        if not (sizes and any(read) and set(row["verdicts"]) <= set(_VERDICTS)):
            raise NlgError(f"row {row['id']} needs a fact, a verdict for each triple and a support for each word")
        facts = list(filter(None, read))
        casing = Casing(facts)
        text = " ".join(map(casing, split_text(row["text"], facts)))
        encoded = codec.encode(text, [casing(language.clause(fact)) for fact in facts])
        support = [UNKNOWN, *(row["support"][word] for word in encoded.word_ids)]
        yield encoded._asdict() | {
            "verdicts": [_VERDICTS.index(verdict) for verdict, fact in zip(row["verdicts"], read, strict=True) if fact],
            "support": support + [UNKNOWN] * (len(encoded.input_ids) - len(support)),
        }
