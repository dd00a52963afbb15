"""Reading sets of triples."""
