"""A language that has no folder of its own: all that it knows is counted from its treebank."""
