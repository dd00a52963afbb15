"""What is to be scored, and how."""

from dataclasses import dataclass
from pathlib import Path

from nlg_recipes.engines.choice import EngineName
from nlg_recipes.evaluation.shard import WHOLE, Shard


@dataclass(frozen=True)
class Evaluation:
    model: Path
    dataset: str
    configs: list[str]
    split: str
    most: int | None  # rows of each config
    device: str
    shard: Shard = WHOLE
    outputs: Path | None = None
    planner: str = "planner"
    engine: EngineName = "auto"
