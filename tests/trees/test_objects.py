"""The objects of Stanza, spaCy and conllu, as a realizer takes them."""

import conllu
import pytest
from forest import EXAMPLES, drafting

from nlg_recipes import NlgError, read_trees

TEXT = (EXAMPLES / "ud.conllu").read_text()
EXPECTED = drafting()(read_trees(EXAMPLES / "ud.conllu"))


@pytest.mark.parametrize("name", ["ud", "shallow"])
def test_conllu(name):
    sentences = conllu.parse((EXAMPLES / f"{name}.conllu").read_text())
    assert drafting()(sentences) == drafting()(iter(sentences)) == EXPECTED
    assert drafting()(sentences[1]) == EXPECTED[1:2]


def test_stanza():
    from stanza import Document
    from stanza.utils.conll import CoNLL

    document = CoNLL.conll2doc(input_str=TEXT)
    assert drafting()(document) == drafting()(document.sentences) == EXPECTED
    assert drafting()([document, document.sentences[0]]) == [*EXPECTED, EXPECTED[0]]
    with pytest.raises(NlgError, match="needs the processor `depparse`"):
        drafting()(Document([[{"id": 1, "text": "Owls"}]]))


def test_spacy():
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

    columns = {
        "words": "The|bridge| |was|painted|by|them|.|\n|Owls|are|hunters|.",
        "lemmas": "the|bridge| |be|paint|by|they|.|\n|owl|be|hunter|.",
        "pos": "DET|NOUN|SPACE|AUX|VERB|ADP|PRON|PUNCT|SPACE|NOUN|AUX|NOUN|PUNCT",
        "tags": "DT|NN|_SP|VBD|VBN|IN|PRP|.|_SP|NNS|VBP|NNS|.",
        "deps": "det|nsubjpass|dep|auxpass|ROOT|agent|pobj|punct|dep|nsubj|ROOT|attr|punct",
    }
    columns = {name: cells.split("|") for name, cells in columns.items()}
    doc = Doc(Vocab(), heads=[1, 4, 1, 4, 4, 4, 5, 4, 7, 10, 10, 10, 10], **columns)
    assert drafting()(doc) == drafting()(doc.sents) == ["The bridge was painted by them.", "Owls are hunters."]
    assert drafting()(doc[:2]) == ["The bridge"]
    assert drafting("deep")(doc[9:]) == ["Owls are hunters."]
    with pytest.raises(NlgError, match="needs the component `parser`"):
        drafting()(Doc(Vocab(), words=["Owls", "hoot"]))


@pytest.mark.parametrize("item", [EXAMPLES / "ud.conllu", [7], None])
def test_another_object_is_refused(item):
    with pytest.raises(TypeError, match="expected a Tree, CoNLL-U text, or"):
        drafting()(item)
