"""English, as the code for trees asks for it."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, Self

from nlg_recipes.languages.en import acronyms, deep, grammar, inflection, neighbours, paradigms, parser_output, spacing
from nlg_recipes.languages.en.agreement import EnglishAgreement
from nlg_recipes.languages.en.function_words import CLOSED_CLASS, FUNCTION_WORDS, QUESTION_WORDS
from nlg_recipes.trees.language import Agreement
from nlg_recipes.trees.tree import Tree


class EnglishTrees:
    """A `TreeLanguage`, where each member is documented."""

    code = "en"
    question_words: Collection[str] = QUESTION_WORDS
    function_words: Sequence[str] = FUNCTION_WORDS
    capitalized_words: Collection[str] = ("I",)
    closed_class: Collection[str] = CLOSED_CLASS
    agreement: Agreement = EnglishAgreement()
    ranks_families = False  # the pre-trained models know English, and mend a cheaper draft
    learnt: dict[str, Any] = {}  # noqa: RUF012

    as_ud = staticmethod(parser_output.as_ud)
    as_learnt = staticmethod(parser_output.as_learnt)
    regular_forms = staticmethod(inflection.regular_forms)
    all_forms = staticmethod(paradigms.all_forms)
    suit_neighbours = staticmethod(neighbours.suit_neighbours)
    to_deep = staticmethod(deep.to_deep)
    spell_out = staticmethod(grammar.spell_out)
    for_model = staticmethod(str)
    is_common_word = staticmethod(acronyms.is_common_word)
    respell = staticmethod(acronyms.respell)
    natural_text = staticmethod(spacing.natural_text)

    def learn(self, sentences: Iterable[tuple[Tree, str]]) -> Self:
        return self

    def knowing(self, learnt: dict[str, Any]) -> Self:
        return self
