"""What a checkpoint has learnt by counting is added to, and not replaced, when a run goes on from it."""

from forest import EXAMPLES

from nlg_recipes import Realizer, read_trees
from nlg_recipes.checkpoint.locating import SHIPPED
from nlg_recipes.checkpoint.settings import load_settings
from nlg_recipes.corpora.splits import open_split
from nlg_recipes.training.tree_examples import fit_linearizers
from nlg_recipes.trees.lexicon import Lexicon
from nlg_recipes.triples.counts import Counts
from nlg_recipes.triples.triple import Triple

SHALLOW = load_settings(SHIPPED / "shallow").linearizer


def test_a_few_trees_leave_the_shipped_draft_as_good_as_it_was():
    few, trees = {"sample": open_split("sample", "shallow-sample", "train")}, EXAMPLES / "ud.conllu"
    (added, *folds), (fresh, *_) = fit_linearizers(few, "nested", SHALLOW), fit_linearizers(few, "nested")
    before, after, alone = (Realizer(linearizer)(read_trees(trees)) for linearizer in (SHALLOW, added, fresh))
    assert before == after != alone
    assert added.styles == SHALLOW.styles
    assert added.drafter.weights != SHALLOW.drafter.weights
    assert all(linearizer.drafter.weights.keys() >= SHALLOW.drafter.weights.keys() for linearizer in (added, *folds))


def test_a_draft_of_another_track_is_not_gone_on_from():
    rows = {"sample": open_split("sample", "deep-sample", "train").select(range(4))}
    assert fit_linearizers(rows, "nested", SHALLOW)[0].to_json() == fit_linearizers(rows, "nested")[0].to_json()


def test_a_new_form_is_learnt_and_a_stored_one_yields_only_to_many():
    tree = next(iter(read_trees(EXAMPLES / "ud.conllu")))

    def plural(form):
        return tree.nodes[1]._replace(lemma="blorf", upos="NOUN", xpos="NNS", feats="Number=Plur", form=form)

    def fit(form, times, start):
        return Lexicon.fit([plural(form)] * times, SHALLOW.language, start)

    stored = fit("blorfen", 2, SHALLOW.lexicon)
    assert stored.entries.items() > SHALLOW.lexicon.entries.items()
    assert fit("blorfim", 20, stored).forms(plural(None))[:2] == ["blorfen", "blorfim"]
    assert fit("blorfim", 200, stored).forms(plural(None))[:2] == ["blorfim", "blorfen"]


def test_the_sum_of_two_counts_is_the_counts_of_all_their_plans():
    triples = [
        Triple("Ola", "birth place", "Dunlow"),
        Triple("Ola", "club", "Rovers"),
        Triple("Dunlow", "mayor", "Ida"),
    ]
    first, second = (
        [(triples, [[0, 2], [1]]), (triples[:2], [[1, 0]])],
        [(triples, [[1], [0, 2]]), (triples[:2], [[0, 1]])],
    )
    start = Counts.fit(first)
    assert start + Counts.fit(second) == Counts.fit(first + second)
    assert start == Counts.fit(first)


def test_a_run_adds_to_its_checkpoints_counts_unless_it_asks_for_fresh_ones(tiny_run, tiny_triple_run):
    size = {"max_train_samples": 8, "max_steps": 1, "eval_strategy": "no", "report_splits": []}
    start = load_settings(tiny_triple_run("planner")).counts
    keys = {"model": str(tiny_triple_run("planner")), "configs": ["entries"], **size}
    added, fresh = (load_settings(tiny_run(**keys, fresh_draft=fresh)).counts for fresh in (False, True))
    assert added == start + fresh

    before, after = (load_settings(run).linearizer for run in (tiny_run(), tiny_run(model=str(tiny_run()), **size)))
    assert after.drafter.weights.keys() >= before.drafter.weights.keys()
