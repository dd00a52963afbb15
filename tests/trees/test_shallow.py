import pytest
from forest import EXAMPLES, ud, unordered
from zoo import painted

from nlg_recipes.trees.formats.reader import parse_trees, read_trees
from nlg_recipes.trees.shallow import to_shallow


@pytest.mark.parametrize(
    ("relations", "ranks"),
    [
        ("punct compound det root flat obj punct", [-2, -1, 0, 0, 1, 0, 2]),
        ("root conj", [0, 0]),
        ("root conj conj", [0, 1, 2]),
        ("root conj punct", [0, 1, 2]),
        ("punct root conj", [-1, 0, 0]),
        ("conj root", [0, 0]),
        ("conj root punct", [-1, 0, 1]),
        ("compound:other root", [0, 0]),
    ],
)
def test_lin_ranks_the_ordered_dependents(relations, ranks):
    head = relations.split().index("root") + 1
    tree = ud(" ".join(f"w/X/_/{0 if name == 'root' else head}/{name}" for name in relations.split()))
    assert [node.lin for node in to_shallow(tree).nodes] == ranks


@pytest.mark.parametrize("lemma", ["_", "@card@", "@ord@"])
def test_a_placeholder_lemma_becomes_the_form(lemma):
    assert to_shallow(ud(f"7th={lemma}/NUM/_/0/root")).nodes[0].lemma == "7th"


def test_every_official_file_is_reproduced(corpora):
    files = sorted(corpora.glob("sr20/T1-*/*.conllu"))
    assert len(files) >= 9
    for official in files:
        (source,) = corpora.glob(f"ud-2.3/*/{official.name}")
        ours = [unordered(to_shallow(tree)) for tree in read_trees(source)]
        assert ours == [unordered(tree) for tree in read_trees(official)], official.name


def test_the_command_writes_a_test_file_or_a_training_file(nlg):
    source = EXAMPLES / "ud.conllu"
    assert nlg("convert", "shallow", source).stdout == (EXAMPLES / "shallow.conllu").read_text()
    training = parse_trees(nlg("convert", "shallow", "-", "--train", "--seed", 5, stdin=source.read_text()).stdout)
    for shuffled, original in zip(training, read_trees(source), strict=True):
        assert [node.form for node in sorted(shuffled.nodes, key=lambda node: node.original_id)] == original.tokens
        assert shuffled.tokens != original.tokens


def test_the_command_refuses_what_is_not_ud(nlg):
    done = nlg("convert", "shallow", EXAMPLES / "deep.conllu", check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert "tree 1 is a deep input already" in done.stderr


@pytest.mark.parametrize("track", ["shallow", "deep"])
def test_skipping_keeps_the_converted_trees_aligned(nlg, track):
    good, converted = painted("otter", "kettle"), "1\towl\t_\tNOUN\t_\t_\t0\tROOT\t_\t_\n\n"
    trees = f"broken\n\n{good}{converted}{good}broken\n"
    done = nlg("convert", track, "-", "--skip-invalid", stdin=trees)
    assert "3 bad trees were skipped" in done.stderr
    assert done.stdout.count("\n\n") == 5
    sentence = "The otter painted two kettles."
    lines = nlg("realize", "-", "--fast", "--skip-invalid", stdin=done.stdout).stdout.splitlines()
    assert lines == ["", sentence, "", sentence, ""]
