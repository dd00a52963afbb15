"""UD to the deep track (T2).

The official converter is unpublished. These rules come from its output and keep its oddities, because a model
that is trained on converted trees is tested on official ones.
"""

from nlg_recipes.languages.en.deep.conversion import to_deep

__all__ = ["to_deep"]
