"""The row that every tree dataset holds: an input tree, and the sentence that it stands for."""

from typing import Any

from nlg_recipes.trees.tree import Node, Tree

Row = dict[str, Any]


def make_row(tree: Tree, sentence: Tree) -> Row:
    """The row of a shallow or deep tree and the UD tree that it came from.

    The nodes keep their order, so shuffle them first. A node with an `original_id` gets that word's form.
    """
    tokens = sentence.tokens
    nodes = [
        node._replace(form=tokens[node.original_id - 1] if node.original_id else None)._asdict() for node in tree.nodes
    ]
    return {
        "id": sentence.id or "",
        "track": tree.kind,
        "nodes": nodes,
        "tokens": tokens,
        "text": sentence.text or " ".join(tokens),
    }


def tree_from_row(row: Row) -> Tree:
    """The input tree of a row. A training row's nodes have their answers."""
    return Tree(tuple(Node(**node) for node in row["nodes"]), row["track"], row["id"] or None)


def language_of(row: Row) -> str:
    """English rows have no column for it, as in the first release."""
    return str(row.get("language", "en"))


def row_schema(language: str = "en") -> Any:
    """The rows' Arrow schema. `datasets` reads its lists as `List` features."""
    import pyarrow as pa

    numbers = {"head", "lin", "original_id"}
    node = pa.struct([(name, pa.int32() if name in numbers else pa.string()) for name in Node._fields])
    return pa.schema(
        [
            ("id", pa.string()),
            ("track", pa.string()),
            ("nodes", pa.list_(node)),
            ("tokens", pa.list_(pa.string())),
            ("text", pa.string()),
            *([("language", pa.string())] if language != "en" else []),
        ]
    )
