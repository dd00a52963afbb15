"""Drafts of facts, and tables of them with their texts."""

import re

import pytest

from nlg_recipes.languages import triple_language
from nlg_recipes.triples.facts import read_facts
from nlg_recipes.triples.triple import Triple

ENGLISH = triple_language()


def drafted(*sentences):
    """Each sentence is `s | p | o` lines, parted by semicolons."""
    triples = [[Triple(*line.split(" | ")) for line in re.split(r"(?<!&amp); ", sentence)] for sentence in sentences]
    return " ".join(ENGLISH.draft([read_facts(sentence, ENGLISH) for sentence in triples]))


def cases(table):
    return pytest.mark.parametrize(
        ("facts", "text"), [line.strip().split(" => ") for line in table.strip().split("\n")]
    )
