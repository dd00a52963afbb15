"""A folder for each language. The code for trees and triples is handed one as an argument."""

from functools import cache

from nlg_recipes.errors import NlgError
from nlg_recipes.trees.language import TreeLanguage
from nlg_recipes.triples.language import TripleLanguage


@cache
def tree_language(code: str = "en") -> TreeLanguage:
    """The rules by which trees of a language are converted, inflected and spaced.

    Args:
        code: The name of the language's folder.
    """
    if code != "en":
        raise NlgError(f"this release has no rules for trees in the language {code!r}, only for 'en'")
    from nlg_recipes.languages.en.trees import EnglishTrees

    return EnglishTrees()


@cache
def triple_language(code: str = "en") -> TripleLanguage:
    """The rules by which a language words facts, and finds them in a text.

    Args:
        code: The name of the language's folder.
    """
    if code != "en":
        raise NlgError(f"this release has no rules for triples in the language {code!r}, only for 'en'")
    from nlg_recipes.languages.en.triple_language import English

    return English()
