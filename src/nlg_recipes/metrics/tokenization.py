"""Noticing natural text where tokens are expected: it scores far too low, and nothing else shows why."""

from collections.abc import Sequence

from nlg_recipes.languages.en.glued_tokens import has_glued_token
from nlg_recipes.metrics.statistics import scored_tokens

# Treebanks keep a few glued tokens whole, as in "Yahoo!".
_TOLERATED_SHARE = 0.1


def looks_untokenized(sentences: Sequence[str], references: Sequence[str] = ()) -> bool:
    """Whether many sentences have punctuation or clitics stuck to words, unlike tokenized `references`."""
    known = {token for reference in references for token in scored_tokens(reference)}
    glued = sum(has_glued_token(scored_tokens(sentence), known) for sentence in sentences)
    return glued > _TOLERATED_SHARE * len(sentences)
