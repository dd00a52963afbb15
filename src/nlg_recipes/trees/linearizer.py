"""From a tree to what the model reads and writes. Training and inference share this one object."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

from nlg_recipes.trees.canonical import canonical
from nlg_recipes.trees.deep import to_deep
from nlg_recipes.trees.draft import Draft, Drafter, flatten
from nlg_recipes.trees.grammar import merge_complements, spell_out
from nlg_recipes.trees.indexed import indexed, scrambled
from nlg_recipes.trees.lexicon import Lexicon
from nlg_recipes.trees.nested import nested
from nlg_recipes.trees.shallow import to_shallow
from nlg_recipes.trees.style import Styles
from nlg_recipes.trees.tree import Track, Tree
from nlg_recipes.trees.words import capitalize, escape, spell

InputFormat = Literal["nested", "indexed"]


@dataclass(frozen=True)
class Linearizer:
    track: Track
    input_format: InputFormat
    styles: Styles
    drafter: Drafter
    lexicon: Lexicon

    def draft(self, tree: Tree) -> Draft:
        tree = prepare(tree, self.track, self.input_format)
        style = self.styles.guess(tree)
        families = self.drafter(tree, style)
        if self.track == "deep":
            return Draft(tree, style, families, *spell_out(tree, families, self.lexicon))
        return Draft(tree, style, families, self.lexicon.inflect(tree, flatten(families, tree.root)), families)

    def source(self, draft: Draft) -> str:
        if self.input_format == "indexed":
            return indexed(scrambled(draft.tree))
        return nested(draft)

    def spell(self, word: str) -> str:
        """A word as the model writes it."""
        return escape(word) if self.input_format == "indexed" else spell(word)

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
        return {
            "track": self.track,
            "input_format": self.input_format,
            "styles": self.styles.names,
            "style_likelihoods": self.styles.log_likelihoods,
            "lexicon": self.lexicon.entries,
            "precedence": self.drafter.weights,
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Linearizer":
        if stored["track"] not in get_args(Track) or stored["input_format"] not in get_args(InputFormat):
            raise ValueError(f"unknown track or input format: {stored['track']}, {stored['input_format']}")
        return cls(
            stored["track"],
            stored["input_format"],
            Styles(stored["styles"], stored["style_likelihoods"]),
            Drafter(stored["precedence"]),
            Lexicon(stored["lexicon"]),
        )


def prepare(tree: Tree, track: Track, input_format: InputFormat) -> Tree:
    """The tree as a draft takes it: converted if it is UD, and canonical."""
    if tree.kind == "ud":
        tree = to_deep(tree) if track == "deep" else to_shallow(tree)
    return canonical(merge_complements(tree) if track == "deep" and input_format == "nested" else tree)


def _nearest(word: str, forms: list[str]) -> str:
    plain = word.lower().replace("’", "'")
    return max(forms, key=lambda f: (f == word, same := f.lower() == plain, same and f[0] == word[0]))
