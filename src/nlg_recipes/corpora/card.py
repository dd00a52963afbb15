"""The dataset card, whose header declares the configs that `load_dataset` opens."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field

from huggingface_hub import DatasetCardData

from nlg_recipes.markdown import escape, table

_TREE_ROWS = """\
| column | content |
| --- | --- |
| `id` | the sentence's id |
| `track` | `shallow` or `deep` |
| `nodes` | the input tree, shuffled: `lemma`, `upos`, `xpos`, `feats`, `head` (a place in `nodes`, from 1; \
0 for the root), `deprel`, `lin` (0 for none), `form`, `original_id` (a place in `tokens`, from 1) |
| `tokens` | the reference words, which are scored |
| `text` | the natural sentence |

`form` and `original_id` are answers: keep them out of a model's input. They are null in validation and test
rows, and in nodes that the deep track adds."""

USER_CREDITS = """\
Built from the files below. Their licences apply: state them here, and credit their makers, before you publish."""


@dataclass
class Split:
    """One split of one config, as written."""

    config: str
    name: str
    rows: int
    origin: str  # how its inputs were made
    files: dict[str, str]  # SHA-256 by path in the dataset


@dataclass
class Description:
    """What goes on a dataset's card. `DatasetWriter.describe` fills in `splits` and `left_out`."""

    title: str
    summary: str  # Markdown, which is ours and so not escaped
    credits: str  # likewise
    licences: list[str]  # the Hub's identifiers
    sources: dict[str, str]  # SHA-256 by file name
    settings: dict[str, object]
    language: str | None = "en"
    splits: list[Split] = field(default_factory=list)
    left_out: dict[str, int] = field(default_factory=dict)
    rows: str = _TREE_ROWS  # Markdown on the columns
    tags: tuple[str, ...] = ("surface-realization", "universal-dependencies")
    default_config: str | None = None


def format_card(description: Description) -> str:
    """The text of README.md."""
    header = DatasetCardData(
        pretty_name=description.title,
        language=[description.language] if description.language else None,
        license=description.licences,
        task_categories=["text-generation"],
        tags=list(description.tags),
        configs=[_config(name, description) for name in dict.fromkeys(split.config for split in description.splits)],
    )
    counts = [(split.config, split.name, f"{split.rows:,}", split.origin) for split in description.splits]
    left_out = [(reason, f"{count:,}") for reason, count in sorted(description.left_out.items())]
    sections = [
        f"---\n{header.to_yaml()}\n---",
        f"# {escape(description.title)}",
        description.summary,
        f'```python\nfrom datasets import load_dataset\n\nload_dataset(DIR, "{description.splits[0].config}")\n```',
        "## Configs",
        table(("config", "split", "rows", "inputs"), counts),
        "## Rows",
        description.rows,
        "## Left out",
        table(("reason", "count"), left_out) if left_out else "Nothing.",
        "## Sources and licences",
        description.credits,
        table(("file", "SHA-256"), description.sources.items()),
        "## Settings",
        table(("setting", "value"), description.settings.items()),
    ]
    return "\n\n".join(sections) + "\n"


def _config(name: str, description: Description) -> Mapping[str, object]:
    splits = [split for split in description.splits if split.config == name]
    digest = hashlib.sha256("".join(checksum for split in splits for checksum in split.files.values()).encode())
    return {
        "config_name": name,
        **({"default": True} if name == description.default_config else {}),
        # `datasets` keys its cache by this header, not by the files: without the hash it loads stale rows.
        "description": f"Content hash {digest.hexdigest()}",
        "data_files": [{"split": split.name, "path": f"{name}/{split.name}-*.parquet"} for split in splits],
    }
