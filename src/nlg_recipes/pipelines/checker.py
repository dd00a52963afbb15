"""Holding texts to their triples, whoever wrote them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from nlg_recipes.checkpoint.locating import locate
from nlg_recipes.checkpoint.settings import CheckerSettings
from nlg_recipes.engines.choice import EngineName, check_choices
from nlg_recipes.errors import NlgError
from nlg_recipes.files import PathLike, clean_line
from nlg_recipes.languages import triple_language
from nlg_recipes.pipelines.examination import Examination
from nlg_recipes.triples.evidence import Check, Evidence, Thresholds
from nlg_recipes.triples.facts import Fact, read_facts
from nlg_recipes.triples.sets import TripleSets, checked_sets
from nlg_recipes.triples.verdicts import FactCheck
from nlg_recipes.triples.wording import Wording, load_wording

if TYPE_CHECKING:
    from nlg_recipes.engines.checker import CheckerEngine

__all__ = ["Check", "Checker", "FactCheck"]

CHUNK = 400  # facts, within which texts are batched by length; it bounds memory and the wait for the first result


class Checker:
    """Says of each fact whether a text states it, and finds sentences that add to the facts.

    Make one with `from_pretrained`.
    """

    def __init__(self, engine: "CheckerEngine", thresholds: Thresholds, wording: Wording | None = None) -> None:
        self._engine, self._wording = engine, wording
        self.engine, self.thresholds = engine.name, thresholds

    @classmethod
    def from_pretrained(
        cls,
        model: PathLike = "checker",
        *,
        wording: PathLike | Mapping[str, Any] | Wording | None = None,
        device: str | None = None,
        engine: EngineName = "auto",
    ) -> "Checker":
        """Load a checker.

        Args:
            model: A shipped name, a folder or a Hub id.
            wording: A YAML file or a dict that says what some predicates mean, as for the verbalizer.
            device: A torch device; by default the best at hand.
            engine: What runs the model.
        """
        check_choices(None, engine)
        patterns, folder = load_wording(wording), locate(model)
        settings = CheckerSettings.load(folder)
        from nlg_recipes.engines.checker import load_checker_engine

        return cls(load_checker_engine(folder, settings, device, engine), settings.thresholds, patterns)

    def __call__(self, triple_sets: TripleSets, texts: Iterable[str] | str) -> list[Check]:
        """Check each text against its set.

        Args:
            triple_sets: Each set as a list of (subject, predicate, object), or as `s | p | o` lines.
            texts: One for each set.
        """
        return list(self.stream(triple_sets, texts))

    def stream(self, triple_sets: TripleSets, texts: Iterable[str] | str) -> Iterator[Check]:
        """The same checks one by one, in constant memory."""
        chunk: list[tuple[list[Fact | None], str]] = []
        size, absent = 0, object()
        sets = checked_sets(triple_sets, triple_language().graph_words)
        pairs = zip_longest(sets, [texts] if isinstance(texts, str) else texts, fillvalue=absent)
        for number, (triples, text) in enumerate(pairs, 1):
            if not isinstance(triples, list) or text is absent:
                raise NlgError(f"there are {'fewer' if text is absent else 'more'} texts than sets of triples")
            if not isinstance(text, str):
                raise NlgError(f"text {number} is of the type {type(text).__name__}, and no string")
            chunk.append((read_facts(triples, triple_language(), self._wording), text))
            if (size := size + len(triples)) >= CHUNK:
                yield from self._judge_triples(chunk)
                chunk, size = [], 0
        yield from self._judge_triples(chunk)

    def judge(self, pairs: Sequence[tuple[Sequence[Fact], str]]) -> list[Check]:
        """Check texts against facts that have been read already. A sentence that is its facts' draft always passes."""
        return [evidence.check(self.thresholds) for evidence in self.weigh(pairs)]

    def weigh(self, pairs: Sequence[tuple[Sequence[Fact], str]]) -> list[Evidence]:
        """The probabilities behind `judge`, before any threshold."""
        # A tokenizer takes no lone surrogate, such as JSON that was cut short leaves.
        examinations = [Examination(facts, clean_line(text.encode(errors="replace").decode())) for facts, text in pairs]
        questions = list(dict.fromkeys(question for examination in examinations for question in examination.questions))
        readings = dict(zip(questions, self._engine.read(questions), strict=True))
        return [examination.evidence(readings) for examination in examinations]

    def _judge_triples(self, chunk: list[tuple[list[Fact | None], str]]) -> Iterator[Check]:
        checks = self.judge([([fact for fact in facts if fact], text) for facts, text in chunk])
        return (check.with_empty_values(facts) for check, (facts, _) in zip(checks, chunk, strict=True))
