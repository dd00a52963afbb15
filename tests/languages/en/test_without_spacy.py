PROGRAM = """
import sys
from nlg_recipes.languages.en.without_spacy import lemminflect

print(lemminflect.getLemma("geese", "NOUN")[0], "spacy" in sys.modules)
import spacy
"""


def test_an_installed_spacy_is_not_imported_and_stays_importable(python, tmp_path):
    (tmp_path / "spacy.py").write_text("print('imported')")
    assert python("-c", PROGRAM, cwd=tmp_path, preload=()).stdout == "goose False\nimported\n"
