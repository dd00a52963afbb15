"""Trees to sentences."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from nlg_recipes.checkpoint.locating import locate
from nlg_recipes.checkpoint.settings import TreeSettings
from nlg_recipes.engines.choice import EngineName, check_choices
from nlg_recipes.errors import NlgError
from nlg_recipes.files import PathLike
from nlg_recipes.trees.coverage import Coverage
from nlg_recipes.trees.draft import Draft
from nlg_recipes.trees.formats.reader import parse_trees
from nlg_recipes.trees.linearizer import Linearizer
from nlg_recipes.trees.sentence import capitalized, draft_tokens
from nlg_recipes.trees.tree import Token, Tree

# Trees are sorted by length within so many, which bounds memory and the wait for the first line.
_CHUNK = 1024

Trees = Iterable[Tree | str] | Tree | str
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Realization:
    text: str  # cased and spaced
    tokens: list[str]  # the words as the treebanks cut them, which is what is scored
    missing: list[str]  # the lemmas of the tree that the sentence lacks


class Realizer:
    """Turns dependency trees into sentences. Make one with `from_pretrained`."""

    engine: str | None = None  # the one that was chosen to run the model

    def __init__(
        self, linearizer: Linearizer, decode: Callable[[Sequence[Draft]], list[list[Token]]] | None = None
    ) -> None:
        self._linearizer, self._decode = linearizer, decode

    @classmethod
    def from_pretrained(
        cls,
        model: PathLike = "shallow",
        *,
        fast: bool = False,
        beams: int | None = None,
        device: str | None = None,
        engine: EngineName = "auto",
    ) -> "Realizer":
        """Load a checkpoint.

        Args:
            model: The name of a shipped checkpoint, a folder or a Hub id.
            fast: Give the draft as the output, and load neither torch nor any weights.
            beams: The width of the search; by default the checkpoint's.
            device: A torch device; by default the best at hand.
            engine: What runs the model; by default the fastest that can.
        """
        check_choices(beams, engine)
        folder = locate(model, weights=not fast)
        settings = TreeSettings.load(folder)
        if fast:
            return cls(settings.linearizer)
        from nlg_recipes.decoding.tree_decoder import TreeDecoder
        from nlg_recipes.engines.loading import load_engine

        settings = replace(settings, beams=beams or settings.beams)
        chosen = load_engine(folder, settings, device, engine)
        realizer = cls(settings.linearizer, TreeDecoder(chosen, settings))
        realizer.engine = chosen.name
        return realizer

    @property
    def track(self) -> str:
        """`shallow` or `deep`: the kind of tree that the checkpoint takes, beside UD trees."""
        return self._linearizer.track

    def __call__(self, trees: Trees, *, tokens: bool = False) -> list[str]:
        """A sentence for each tree, given as a `Tree` or as CoNLL-U text: natural, or tokens with spaces."""
        sentences = []
        for number, sentence in enumerate(self.stream(trees), 1):
            if sentence.missing:
                logger.warning("sentence %d lacks: %s", number, ", ".join(sentence.missing))
            sentences.append(" ".join(sentence.tokens) if tokens else sentence.text)
        return sentences

    def stream(self, trees: Trees) -> Iterator[Realization]:
        """Each tree's sentence, in order and in constant memory."""
        drafts, language = self._drafts(trees), self._linearizer.language
        while chunk := list(islice(drafts, _CHUNK if self._decode else 1)):
            sentences = self._decode(chunk) if self._decode else map(draft_tokens, chunk)
            for draft, tokens in zip(chunk, sentences, strict=True):
                sentence = capitalized(tokens, language)
                words = [token.form for token in sentence]
                # Where every node has a token of its own, there is nothing to look for.
                whole = len({id(token.node) for token in sentence if token.node}) == len(draft.tree)
                missing = [] if whole else Coverage(draft.tree, self._linearizer.lexicon).missing(words)
                yield Realization(language.natural_text(sentence), words, missing)

    def linearize(self, trees: Trees) -> list[str]:
        """The text that the model reads for each tree, for running an exported checkpoint by other means."""
        return [f" {self._linearizer.source(draft)}" for draft in self._drafts(trees)]

    def _drafts(self, trees: Trees) -> Iterator[Draft]:
        items = [trees] if isinstance(trees, Tree | str) else trees
        return (self._draft(tree) for item in items for tree in _trees(item))

    def _draft(self, tree: Tree) -> Draft:
        if tree.kind not in ("ud", self.track):
            raise NlgError(f"a {tree.kind} tree needs a {tree.kind} checkpoint, and this one is {self.track}")
        if not tree.is_well_formed():
            raise NlgError("not a tree: one node must have the head 0, and every other must descend from it")
        if not all(node.lemma for node in tree.nodes):
            raise NlgError("a node has an empty lemma")
        return self._linearizer.draft(tree)


def _trees(item: Tree | str) -> list[Tree]:
    if isinstance(item, Tree):
        return [item]
    if not isinstance(item, str):
        raise TypeError(f"expected a Tree or CoNLL-U text, not {type(item).__name__}; see read_trees")
    return parse_trees(item)
