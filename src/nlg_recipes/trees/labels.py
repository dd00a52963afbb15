"""The universal relations and tags of UD version 2, and the relations of the deep track."""

RELATIONS = frozenset({
    "acl", "advcl", "advmod", "amod", "appos", "aux", "case", "cc", "ccomp", "clf", "compound", "conj", "cop", "csubj",
    "dep", "det", "discourse", "dislocated", "expl", "fixed", "flat", "goeswith", "iobj", "list", "mark", "nmod",
    "nsubj", "nummod", "obj", "obl", "orphan", "parataxis", "punct", "reparandum", "root", "vocative", "xcomp",
})  # fmt: skip
DEEP_RELATIONS = frozenset({
    "A1", "A2", "A3", "A4", "A5", "A6", "AM", "A1INV", "A2INV", "A3INV", "A4INV", "A5INV", "A6INV", "AMINV",
    "ADDRESSEE", "AUX", "DEP", "GOESWITH", "LIST", "NAME", "PARATAXIS", "REPARANDUM", "ROOT",
})  # fmt: skip
TAGS = frozenset({
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN", "PUNCT", "SCONJ",
    "SYM", "VERB", "X",
})  # fmt: skip


def base_relation(deprel: str) -> str:
    """The relation without its subtype: `nsubj` for `nsubj:pass`."""
    return deprel.partition(":")[0]
