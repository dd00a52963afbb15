"""English, as the code for trees asks for it."""

from collections.abc import Collection, Sequence

from nlg_recipes.languages.en import acronyms, deep, grammar, inflection, neighbours, paradigms, parser_output, spacing
from nlg_recipes.languages.en.agreement import EnglishAgreement
from nlg_recipes.languages.en.function_words import FUNCTION_WORDS, QUESTION_WORDS
from nlg_recipes.trees.language import Agreement


class EnglishTrees:
    """A `TreeLanguage`, where each member is documented."""

    code = "en"
    question_words: Collection[str] = QUESTION_WORDS
    function_words: Sequence[str] = FUNCTION_WORDS
    capitalized_words: Collection[str] = ("I",)
    agreement: Agreement = EnglishAgreement()

    as_ud = staticmethod(parser_output.as_ud)
    as_learnt = staticmethod(parser_output.as_learnt)
    regular_forms = staticmethod(inflection.regular_forms)
    all_forms = staticmethod(paradigms.all_forms)
    suit_neighbours = staticmethod(neighbours.suit_neighbours)
    to_deep = staticmethod(deep.to_deep)
    spell_out = staticmethod(grammar.spell_out)
    is_acronym = staticmethod(acronyms.is_acronym)
    natural_text = staticmethod(spacing.natural_text)
