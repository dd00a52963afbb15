"""Parsing sentences with Stanza."""

import hashlib
from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import Any

from nlg_recipes.corpora.downloads import sha256
from nlg_recipes.errors import InputError, NlgError
from nlg_recipes.languages.en.segmentation import split_sentences
from nlg_recipes.trees.tree import Node, Tree

# Sentences per call: enough to fill Stanza's batches, few enough to keep its documents small.
_BULK = 1000
_LONGEST = 2000  # characters; the parser's memory grows with the square of the length


class Parser:
    """Stanza's released English model, or the one in a folder. It is loaded when there is work for it."""

    def __init__(self, folder: Path | None = None) -> None:
        if folder is not None and not (folder / "resources.json").is_file():
            raise InputError(str(folder), None, "not a Stanza model folder: it has no resources.json")
        self.folder = folder

    def identity(self) -> str:
        """A name that changes with the model."""
        if self.folder is None:
            return f"Stanza {version('stanza')}, released English model"
        weights = "".join(map(sha256, sorted((self.folder / "en").rglob("*.pt"))))
        return f"Stanza {version('stanza')}, local model {hashlib.sha256(weights.encode()).hexdigest()[:16]}"

    def parse(self, sentences: Sequence[str]) -> Iterator[Tree | None]:
        """A tree for each sentence, or None where Stanza does not give exactly one."""
        for start in range(0, len(sentences), _BULK):
            yield from map(_tree, self._pipeline.bulk_process(list(sentences[start : start + _BULK])))

    def parse_texts(self, texts: Sequence[str]) -> list[list[Tree]]:
        """A tree for each sentence of each text."""
        cut = [list(split_sentences(text)) for text in texts]
        for number, sentences in enumerate(cut, 1):
            if any(len(sentence) > _LONGEST for sentence in sentences):
                raise NlgError(f"text {number} has a sentence of over {_LONGEST:,} characters, too long to parse")
        found = self.parse([sentence for sentences in cut for sentence in sentences])
        parses = [list(islice(found, len(sentences))) for sentences in cut]
        for number, trees in enumerate(parses, 1):
            if None in trees:
                raise NlgError(f"the parser gave no single tree for a sentence of text {number}")
        return [[tree for tree in trees if tree] for trees in parses]

    @cached_property
    def _pipeline(self) -> Any:
        import stanza

        if self.folder is None:
            place = {"download_method": stanza.DownloadMethod.REUSE_RESOURCES}
        else:
            place = {"download_method": None, "dir": str(self.folder)}
        try:
            # Stanza takes a GPU where there is one, and adds its `mwt` step for a model that needs it.
            return stanza.Pipeline(
                "en",
                processors="tokenize,pos,lemma,depparse",
                tokenize_no_ssplit=True,
                logging_level="ERROR",
                **place,
            )
        except Exception as error:  # a download or a checkpoint can fail with nearly any type
            cause = str(error).strip().partition("\n")[0] or type(error).__name__
            model = self.folder or "Stanza's English model"
            raise NlgError(f"cannot load {model} ({cause}); --parser takes a Stanza model folder") from None


def _tree(document: Any) -> Tree | None:
    if len(document.sentences) != 1:
        return None
    nodes = tuple(
        Node(w.lemma or "_", w.upos or "_", w.xpos or "_", w.feats or "_", w.head, w.deprel, 0, w.text, w.id)
        for w in document.sentences[0].words
    )
    tree = Tree(nodes, "ud", None, document.text)
    is_tree = sum(node.head == 0 for node in nodes) == 1 and len(tree.top_down) == len(tree)
    return tree if is_tree else None
