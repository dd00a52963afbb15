"""English, as the code for trees asks for it."""

from collections.abc import Collection, Sequence

from nlg_recipes.languages.en import acronyms, deep, grammar, inflection, neighbours, paradigms, spacing
from nlg_recipes.languages.en.function_words import FUNCTION_WORDS, QUESTION_WORDS


class EnglishTrees:
    """A `TreeLanguage`, where each member is documented."""

    code = "en"
    question_words: Collection[str] = QUESTION_WORDS
    function_words: Sequence[str] = FUNCTION_WORDS
    capitalized_words: Collection[str] = ("I",)

    regular_forms = staticmethod(inflection.regular_forms)
    all_forms = staticmethod(paradigms.all_forms)
    suit_neighbours = staticmethod(neighbours.suit_neighbours)
    to_deep = staticmethod(deep.to_deep)
    spell_out = staticmethod(grammar.spell_out)
    is_acronym = staticmethod(acronyms.is_acronym)
    natural_text = staticmethod(spacing.natural_text)
