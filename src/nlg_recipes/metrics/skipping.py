"""What `--skip-invalid` does with a bad item among those to be scored."""

import logging
from typing import TypeVar

from nlg_recipes.errors import InputError

logger = logging.getLogger(__name__)

_Item = TypeVar("_Item")


def or_skipped(item: _Item | InputError, skip_invalid: bool) -> _Item | None:
    """The item, or None to hold the place of a bad one. Without `skip_invalid`, its fault is raised."""
    if not isinstance(item, InputError):
        return item
    if not skip_invalid:
        raise item
    logger.warning("not scored: %s", item)
    return None
