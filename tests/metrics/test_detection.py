import pytest

from nlg_recipes.metrics.detection import auc, best_thresholds, error_rates
from nlg_recipes.triples.evidence import Evidence, FactEvidence


def evidence(stated, supported):
    return Evidence([FactEvidence(share, "missing", "A.") for share in stated], [("A.", supported)])


def test_the_rates_are_of_each_kind_of_text():
    assert error_rates([True, False, False, True, True], [True, True, False, False, True]) == pytest.approx(
        {"caught": 50, "flagged": 100 / 3}
    )
    assert error_rates([True], [True]) == {"flagged": 0}


def test_a_tie_counts_half_in_the_auc():
    assert auc([0.9, 0.5, 0.5, 0.1], [True, True, False, False]) == 3.5 / 4


def test_the_thresholds_part_the_texts():
    found = [evidence([0.22], 0.9), evidence([0.9], 0.82), evidence([0.17], 0.9), evidence([0.9], 0.77)]
    assert best_thresholds(found, [True, True, False, False]) == (0.2, 0.8)


def test_a_false_alarm_is_preferred_to_a_missed_fault():
    found = [evidence([0.9], supported) for supported in (0.62, 0.9, 0.1, 0.72)]
    assert best_thresholds(found, [True, True, False, False]) == (0.5, 0.75)


def test_doubts_add_up_in_the_score():
    assert evidence([0.8, 0.8], 0.8).score < evidence([0.8, 0.8], 1).score < evidence([0.8], 1).score


def test_the_score_is_the_share_stated_and_any_fault_leaves_a_tenth():
    scores = [evidence(*case).score for case in (([1, 1], 1), ([1, 1], 0), ([1, 0], 1), ([0, 0], 1))]
    assert scores == [1, 0.1, 0.05, 0]
