from datetime import date

import pytest

from nlg_recipes.languages.en import values


@pytest.fixture(autouse=True)
def fixed_day(monkeypatch):
    """A draft's tense depends on the day, and no test may."""
    monkeypatch.setattr(values, "date", type("Day", (date,), {"today": staticmethod(lambda: date(2026, 10, 15))}))
