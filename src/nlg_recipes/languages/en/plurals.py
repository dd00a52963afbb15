"""The plurals of nouns and names, where the dictionary's are wrong or in the wrong order."""

import re

# The dictionary gives every noun a plural in `s`, and has that first.
_SAME_PLURAL = re.compile(
    r".*(?:deer|sheep|moose)|(?:air|hover|space|water)craft|bison|cod|offspring|salmon|swine|trout"
    r"|(?!.*(?:cheese|diocese))[a-z]{4,}ese"
    r"|[ckm]?m|[km]?g|ml|ft|oz|ppm|baht|yen|yuan|samurai"
)
# These have one number only, or treebanks leave their lemmas in the plural.
_PLURAL_ALREADY = re.compile(
    r"artillery|brethren|cattle|cavalry|clergy|gentry|infantry|livestock|personnel|police|poultry|vermin|wildlife"
    r"|advice|baggage|cash|equipment|furniture|luggage|.*kind(?<!^kind)|data|media|dice|kin"
    r"|.+folk|.*people|.*(?:[hnrst]|[lr]y|ce|se|wo)men|algae|alumni|bacteria|criteria|fungi|phenomena|regalia"
)
_PEOPLES = re.compile(r".{2,}ish|french|dutch|manx|welsh|inuit|maori|roma|shia|sioux|sox|taliban|mujah[ei]d(?:ee|i)n")
_OX = re.compile(r"(?:musk)?ox")
_MAN = re.compile(r"(?!talisman)[a-z]{3,}(?:sh|ch|s)man")


def noun_plurals(noun: str, listed: tuple[str, ...]) -> tuple[str, ...]:
    """The likeliest first.

    Args:
        noun: A lemma in lower case.
        listed: The dictionary's plurals, or its guess for an unknown word.
    """
    from nlg_recipes.languages.en.without_spacy import lemminflect

    if _SAME_PLURAL.fullmatch(noun) or _PLURAL_ALREADY.fullmatch(noun):
        return noun, *listed
    if _OX.fullmatch(noun):
        return noun + "en", *listed
    if _MAN.fullmatch(noun):
        return (noun.removesuffix("an") + "en",)
    if not lemminflect.getAllInflections(noun, "NOUN"):  # it may be a plural, or have none
        return (noun,) if noun.endswith("s") and not noun.endswith(("ss", "us", "is")) else (*listed, noun)
    # The dictionary takes `casino` and `ink` for uncountable. An adjective stays as it is: `the wealthy`.
    if listed == (noun,) and not noun.endswith(("s", "ed")) and "ADJ" not in lemminflect.getAllLemmas(noun):
        return _regular(noun), noun
    return (*listed, noun) if len(noun) < 3 else listed


def _regular(noun: str) -> str:
    if re.search("[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("x", "z", "sh", "ch")) else "s")


def name_plurals(name: str, listed: tuple[str, ...]) -> tuple[str, ...]:
    """The same for a proper noun, in lower case. Its lemma is often the plural, and is always among the forms."""
    from nlg_recipes.languages.en.without_spacy import lemminflect

    lower = name.lower()
    if lower.endswith("s"):
        return (lower,)
    lemmas = lemminflect.getAllLemmas(lower, "NOUN").get("NOUN", ())
    if name.isupper() or _PEOPLES.fullmatch(lower) or (lemmas and lower not in lemmas):
        return lower, lower + "s", *listed
    plurals = noun_plurals(lower, listed)
    if lemmas or not lower.endswith(("y", "ch")):
        return *plurals, lower + "s", lower
    return lower + "s", lower, *plurals  # a name that is no common noun keeps its stem: the Kennedys, the Czechs
