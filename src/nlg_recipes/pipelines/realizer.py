"""Trees to sentences."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from nlg_recipes.checkpoint.locating import locate
from nlg_recipes.checkpoint.settings import TreeSettings
from nlg_recipes.engines.choice import EngineName, check_choices
from nlg_recipes.errors import NlgError
from nlg_recipes.files import PathLike
from nlg_recipes.languages import language_name
from nlg_recipes.trees.coverage import Coverage
from nlg_recipes.trees.draft import Draft
from nlg_recipes.trees.formats.objects import as_trees
from nlg_recipes.trees.identification import LanguageWatch
from nlg_recipes.trees.labels import DEEP_RELATIONS, RELATIONS, TAGS, base_relation
from nlg_recipes.trees.linearizer import Linearizer
from nlg_recipes.trees.sentence import Candidate, capitalized, draft_tokens, without_stray_capitals
from nlg_recipes.trees.tree import Tree

# Trees are sorted by length within so many, which bounds memory and the wait for the first line.
CHUNK = 1024
_FAST_CHUNK = 64
MOST_ALTERNATIVES = 20

Trees = Iterable[Tree | str | Any] | Tree | str  # `Any` for the objects of other libraries
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Realization:
    text: str  # cased and spaced
    tokens: list[str]  # the words as the treebanks cut them, which is what is scored
    missing: list[str]  # the lemmas of the tree that the sentence lacks
    # The log-probability in nats, less the costs of the search. It compares the sentences of one tree.
    score: float | None = field(default=None, compare=False)
    alternatives: tuple["Realization", ...] = ()  # other orders, the likeliest first


class Realizer:
    """Turns dependency trees into sentences. Make one with `from_pretrained`."""

    engine: str | None = None  # the one that was chosen to run the model

    def __init__(
        self, linearizer: Linearizer, decode: Callable[[Sequence[Draft], int], list[list[Candidate]]] | None = None
    ) -> None:
        self._linearizer, self._decode = linearizer, decode
        self._met_relations, self._met_tags = set(linearizer.drafter.relations), set(TAGS)
        self._watch = LanguageWatch(linearizer.language.closed_class)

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

    @property
    def language(self) -> str:
        """The code of the checkpoint's language, such as `en`."""
        return self._linearizer.language.code

    def __call__(self, trees: Trees, *, tokens: bool = False) -> list[str]:
        """A sentence for each tree. Words that a sentence lacks are logged.

        Args:
            trees: One or many of these: a `Tree`, CoNLL-U text, a Stanza `Document` or `Sentence`, a spaCy `Doc` or
                `Span`, a `conllu.TokenList`. A text or a document has a tree for each of its sentences.
            tokens: Give the tokens that are scored, with spaces between them, instead of natural text.
        """
        sentences = []
        for number, sentence in enumerate(self.stream(trees), 1):
            if sentence.missing:
                logger.warning("sentence %d lacks: %s", number, ", ".join(sentence.missing))
            sentences.append(" ".join(sentence.tokens) if tokens else sentence.text)
        return sentences

    def stream(self, trees: Trees, *, alternatives: int | None = None) -> Iterator[Realization]:
        """Each tree's sentence, in order and in constant memory.

        Args:
            trees: As for calling the realizer.
            alternatives: The most other orders to give with each sentence, up to 20. A fast realizer scores its
                sentences only if this is given, be it 0.
        """
        if not 0 <= (alternatives or 0) <= MOST_ALTERNATIVES:
            raise NlgError(f"alternatives must be from 0 to {MOST_ALTERNATIVES}, not {alternatives}")
        # A fast realizer does not wait for further trees, unless they are all there.
        size = CHUNK if self._decode else _FAST_CHUNK if isinstance(trees, list) else 1
        checked = self._checked(trees)
        while chunk := self._linearizer.drafts(list(islice(checked, size))):
            if self._decode:
                found = self._decode(chunk, alternatives or 0)
            elif alternatives is None:
                found = [[Candidate(draft_tokens(draft), None)] for draft in chunk]
            else:
                found = [self._linearizer.candidates(draft, alternatives) for draft in chunk]
            for draft, (best, *others) in zip(chunk, found, strict=True):
                yield self._realization(draft, best, tuple(self._realization(draft, other) for other in others))

    def linearize(self, trees: Trees) -> list[str]:
        """The text that the model reads for each tree, for running an exported checkpoint by other means.

        Args:
            trees: As for calling the realizer.
        """
        return [f" {self._linearizer.source(draft)}" for draft in self._linearizer.drafts(self._checked(trees))]

    def _realization(self, draft: Draft, candidate: Candidate, others: tuple[Realization, ...] = ()) -> Realization:
        language = self._linearizer.language
        tokens = candidate.tokens
        sentence = capitalized(
            without_stray_capitals(tokens, self._linearizer.lexicon) if self._decode else tokens, language
        )
        words = [token.form for token in sentence]
        # Where every node has a token of its own, there is nothing to look for.
        whole = len({id(token.node) for token in sentence if token.node}) == len(draft.tree)
        missing = [] if whole else Coverage(draft.tree, self._linearizer.lexicon).missing(words)
        return Realization(language.natural_text(sentence), words, missing, candidate.score, others)

    def _checked(self, trees: Trees) -> Iterator[Tree]:
        return map(self._as_learnt, as_trees(trees))

    def _as_learnt(self, tree: Tree) -> Tree:
        """The tree, checked and in the checkpoint's conventions."""
        if tree.kind not in ("ud", self.track):
            raise NlgError(f"a {tree.kind} tree needs a {tree.kind} checkpoint, and this one is {self.track}")
        tree.check()
        language = self._linearizer.language
        if self._watch.is_first_sign(tree):
            name = language_name(language.code)
            logger.warning("the checkpoint is for %s, and these trees seem to be in another language", name)
        tree = language.as_learnt(language.as_ud(tree), self._linearizer.drafter.relations)
        self._warn_of_unknown_labels(tree)
        return tree

    def _warn_of_unknown_labels(self, tree: Tree) -> None:
        """Once for each label, however many trees have it."""
        for relation in sorted({node.deprel for node in tree.nodes} - self._met_relations):
            self._met_relations.add(relation)
            if base_relation(relation) not in RELATIONS and relation not in DEEP_RELATIONS:
                logger.warning("the relation %r is unknown, so its words may be out of place", relation[:40])
        for tag in sorted({node.upos for node in tree.nodes} - self._met_tags):
            self._met_tags.add(tag)
            logger.warning("the part of speech %r is no UPOS tag, so its words are not inflected", tag[:40])
