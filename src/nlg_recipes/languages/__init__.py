"""A folder for each language. The code for trees and triples is handed one as an argument."""

import re
from functools import cache

from nlg_recipes.errors import NlgError
from nlg_recipes.trees.language import TreeLanguage
from nlg_recipes.triples.language import TripleLanguage


@cache
def tree_language(code: str = "en") -> TreeLanguage:
    """The rules by which trees of a language are converted, inflected and spaced.

    Args:
        code: The name of the language's folder. Any other language gets the default, which learns from its treebank.
    """
    code = language_code(code)
    if code == "en":
        from nlg_recipes.languages.en.trees import EnglishTrees

        return EnglishTrees()
    from nlg_recipes.languages.default.trees import DefaultTrees
    from nlg_recipes.languages.fr.trees import FrenchTrees

    return {"fr": FrenchTrees}.get(code, DefaultTrees)(code)


def language_code(code: str) -> str:
    """The code as UD's file names have it: `fr` for `FR` and for `fr-CA`."""
    if not (match := re.fullmatch(r"([a-z]{2,3})(?:[-_][a-z0-9]{2,8})*", code.strip().lower())):
        raise NlgError(f"a language is a code of two or three letters, such as fr, not {code[:40]!r}")
    return match[1]


def language_name(code: str) -> str:
    """Its name in English, or the code where none is known."""
    from babel import Locale

    return str(Locale("en").languages.get(code, code))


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
