"""The dataset card, whose header declares the configs that `load_dataset` opens."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field

import yaml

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
    """What a builder has to say of its dataset."""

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


def format_card(about: Description) -> str:
    header = {
        "pretty_name": about.title,
        **({"language": [about.language]} if about.language else {}),
        "license": about.licences,
        "task_categories": ["text-generation"],
        "tags": list(about.tags),
        "configs": [_config(name, about) for name in dict.fromkeys(s.config for s in about.splits)],
    }
    counts = [(split.config, split.name, f"{split.rows:,}", split.origin) for split in about.splits]
    left_out = [(reason, f"{count:,}") for reason, count in sorted(about.left_out.items())]
    sections = [
        f"---\n{yaml.safe_dump(header, sort_keys=False)}---",
        f"# {escape(about.title)}",
        about.summary,
        f'```python\nfrom datasets import load_dataset\n\nload_dataset(DIR, "{about.splits[0].config}")\n```',
        "## Configs",
        table(("config", "split", "rows", "inputs"), counts),
        "## Rows",
        about.rows,
        "## Left out",
        table(("reason", "count"), left_out) if left_out else "Nothing.",
        "## Sources and licences",
        about.credits,
        table(("file", "SHA-256"), about.sources.items()),
        "## Settings",
        table(("setting", "value"), about.settings.items()),
    ]
    return "\n\n".join(sections) + "\n"


def _config(name: str, about: Description) -> Mapping[str, object]:
    own = [split for split in about.splits if split.config == name]
    digest = hashlib.sha256("".join(checksum for split in own for checksum in split.files.values()).encode())
    return {
        "config_name": name,
        **({"default": True} if name == about.default_config else {}),
        # `datasets` keys its cache by this header, not by the files: without the hash it loads stale rows.
        "description": f"Content hash {digest.hexdigest()}",
        "data_files": [{"split": split.name, "path": f"{name}/{split.name}-*.parquet"} for split in own],
    }
