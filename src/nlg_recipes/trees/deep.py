"""The documented import path of the English conversion to the deep track. It lives in `languages/en/deep`."""

from nlg_recipes.languages.en.deep import to_deep

__all__ = ["to_deep"]
