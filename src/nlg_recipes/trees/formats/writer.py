"""Writing the shared task's input and submission files."""

from nlg_recipes.trees.tree import Tree, join_feats

# What stands for a bad tree in a converted file. Any reader of CoNLL-U counts it as a tree, and ours as a bad one.
SKIPPED_TREE = "# skipped = yes\n1\t_\t_\tX\t_\t_\t0\troot\t_\t_\n\n"


def format_tree(tree: Tree) -> str:
    """A T1 or T2 block with its closing blank line. Answers are written where the tree has them."""
    lines = []
    for number, node in enumerate(tree.nodes, 1):
        feats = node.feats
        if node.lin:
            feats = join_feats([*node.features.items(), ("lin", f"{node.lin:+d}")])
        if node.original_id is not None:
            feats = f"{feats}|original_id={node.original_id}".removeprefix("_|")
        row = (number, node.lemma, node.form or "_", node.upos, node.xpos, feats, node.head, node.deprel)
        lines.append("\t".join(map(str, row)) + "\t_\t_\n")
    return "".join(lines) + "\n"


def format_submission(number: int, sentence: str) -> str:
    return f"# sent_id = {number}\n# text = {sentence}\n\n"
