"""From a tree to what the model reads and writes. Training and inference share this one object."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import starmap
from typing import Any, Literal, get_args

from nlg_recipes.trees.canonical import canonical
from nlg_recipes.trees.draft import Draft, Drafter, flatten
from nlg_recipes.trees.form_choice import FormChooser
from nlg_recipes.trees.indexed import indexed, scrambled
from nlg_recipes.trees.language import TreeLanguage
from nlg_recipes.trees.lexicon import Lexicon, as_word
from nlg_recipes.trees.nested import nested
from nlg_recipes.trees.ranker import FamilyRanker
from nlg_recipes.trees.sentence import Candidate, draft_tokens, other_orders
from nlg_recipes.trees.shallow import to_shallow
from nlg_recipes.trees.style import Styles
from nlg_recipes.trees.tree import Track, Tree
from nlg_recipes.trees.words import capitalize, escape, spell

InputFormat = Literal["nested", "indexed"]


@dataclass(frozen=True)
class Linearizer:
    """All that a checkpoint has learnt by counting, and the format in which its model reads a draft."""

    track: Track
    input_format: InputFormat
    styles: Styles
    drafter: Drafter | FamilyRanker
    lexicon: Lexicon
    chooser: FormChooser = FormChooser({})  # noqa: RUF009 (it is frozen)

    @property
    def language(self) -> TreeLanguage:
        return self.lexicon.language

    @property
    def guides_the_model(self) -> bool:
        """Whether the search weighs the draft's scores with the model's."""
        return isinstance(self.drafter, FamilyRanker)

    def draft(self, tree: Tree) -> Draft:
        """An order and forms for the words of a UD tree, or of a tree of this track."""
        return self.drafts([tree])[0]

    def drafts(self, trees: Iterable[Tree]) -> list[Draft]:
        """The same for several trees. Taking all through each step in turn is much faster than one tree at a time."""
        prepared = [prepare(tree, self.track, self.input_format, self.language) for tree in trees]
        styled = [(tree, self.styles.guess(tree)) for tree in prepared]
        orders = self.drafter.many(styled) if isinstance(self.drafter, Drafter) else starmap(self.drafter, styled)
        return [self._inflected(*pair, families) for pair, families in zip(styled, orders, strict=True)]

    def candidates(self, draft: Draft, alternatives: int) -> list[Candidate]:
        """The draft's sentence with its score, then up to so many others, in each of which one phrase has moved."""
        score, moves = self.drafter.score(draft)
        best, others = Candidate(draft_tokens(draft), score), []
        for cost, head, family in moves[: 4 * alternatives]:  # several moves can give one sentence
            families = [*draft.families[:head], family, *draft.families[head + 1 :]]
            others.append(Candidate(draft_tokens(self._inflected(draft.tree, draft.style, families)), score - cost))
        return [best, *other_orders(best, others, alternatives)]

    def _inflected(self, tree: Tree, style: int, families: list[list[int]]) -> Draft:
        if self.track == "deep":
            forms = self.lexicon.first_forms(map(as_word, tree.nodes))
            forms, phrases = self.language.spell_out(tree, families, forms)
            return Draft(tree, style, families, forms, phrases, flatten(phrases, tree.root))
        order = flatten(families, tree.root)
        forms = self.language.suit_neighbours(tree, order, self.chooser(tree, order, style, self.lexicon))
        return Draft(tree, style, families, forms, families, order)

    def allowed_forms(self, draft: Draft) -> list[list[str]]:
        """What the model may write for each node. Of the forms that it spells alike, the first is taken."""
        forms = [self.lexicon.cased_forms(node) for node in draft.tree.nodes]
        if not self.guides_the_model:
            return forms
        return [list(dict.fromkeys([f, capitalize(f), *others])) for f, others in zip(draft.forms, forms, strict=True)]

    def source(self, draft: Draft) -> str:
        """What the model reads."""
        if self.input_format == "indexed":
            return indexed(scrambled(draft.tree))
        return nested(draft, self.spell)

    def spell(self, word: str) -> str:
        """A word as the model writes it."""
        return escape(word) if self.input_format == "indexed" else spell(self.language.for_model(word))

    def target(self, draft: Draft, tokens: Sequence[str]) -> str:
        """What the model should write for a training tree and its sentence."""
        words = list(tokens)
        if self.input_format == "nested":
            for node in draft.tree.nodes if self.track == "shallow" else ():
                # Decoding can write no typo and no shouting, so training spends nothing on them.
                if node.original_id:
                    place = node.original_id - 1
                    words[place] = _nearest(words[place], self.lexicon.cased_forms(node))
            words[0] = capitalize(words[0])
        return " ".join(map(self.spell, words))

    def to_json(self) -> dict[str, Any]:
        if isinstance(self.drafter, FamilyRanker):
            draft = {"ranker": self.drafter.to_json(), "chooser": self.chooser.weights, "learnt": self.language.learnt}
        else:
            draft = {"precedence": self.drafter.weights}
        return {
            "language": self.language.code,
            "track": self.track,
            "input_format": self.input_format,
            "styles": self.styles.names,
            "style_likelihoods": self.styles.log_likelihoods,
            "lexicon": self.lexicon.entries,
            **draft,
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any], language: TreeLanguage) -> "Linearizer":
        if stored["track"] not in get_args(Track) or stored["input_format"] not in get_args(InputFormat):
            raise ValueError(f"unknown track or input format: {stored['track']}, {stored['input_format']}")
        drafter: Drafter | FamilyRanker
        if "ranker" in stored:
            language = language.knowing(stored["learnt"])
            drafter = FamilyRanker.from_json(stored["ranker"], language.question_words)
        else:
            drafter = Drafter(stored["precedence"], language)
        return cls(
            stored["track"],
            stored["input_format"],
            Styles(stored["styles"], stored["style_likelihoods"]),
            drafter,
            Lexicon(stored["lexicon"], language),
            FormChooser(stored.get("chooser", {})),
        )


def prepare(tree: Tree, track: Track, input_format: InputFormat, language: TreeLanguage) -> Tree:
    """The tree as a draft takes it: converted if it is UD, and canonical."""
    if tree.kind == "ud":
        tree = language.to_deep(tree) if track == "deep" else to_shallow(tree)
    return canonical(_merge_complements(tree) if track == "deep" and input_format == "nested" else tree)


def _merge_complements(tree: Tree) -> Tree:
    """A3 as A2. The official training files number complements in sentence order, which gives an answer away."""
    return replace(tree, nodes=tuple(n._replace(deprel="A2") if n.deprel == "A3" else n for n in tree.nodes))


def _nearest(word: str, forms: list[str]) -> str:
    plain = word.lower().replace("’", "'")
    return max(forms, key=lambda f: (f == word, same := f.lower() == plain, same and f[0] == word[0]))
