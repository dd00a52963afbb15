"""Every import path that the docs of release 0.1.0 show must keep working."""

import pytest

import nlg_recipes

DOCUMENTED = {
    "nlg_recipes": "InputError NlgError Node Planner Realization Realizer Tree Verbalization Verbalizer "
    "read_entries read_trees __version__",
    "nlg_recipes.corpora.rows": "tree_from_row",
    "nlg_recipes.metrics": "sr_metric",
    "nlg_recipes.metrics.bootstrap": "paired_bootstrap",
    "nlg_recipes.metrics.planning_metrics": "Cohesion PlanQuality WebNLG",
    "nlg_recipes.metrics.sr": "score_sr signature",
    "nlg_recipes.metrics.sr_metric": "SurfaceRealization",
    "nlg_recipes.trees.deep": "to_deep",
}


@pytest.mark.parametrize("module", DOCUMENTED)
def test_a_documented_path_can_be_imported(module):
    names, found = DOCUMENTED[module].split(), {}
    exec(f"from {module} import {', '.join(names)}", found)
    assert set(names) <= set(found)


def test_every_exported_name_is_there_and_no_other():
    assert [getattr(nlg_recipes, name).__name__ for name in nlg_recipes.__all__] == nlg_recipes.__all__
    assert set(nlg_recipes.__all__) <= set(dir(nlg_recipes))
    assert not hasattr(nlg_recipes, "Realiser")
