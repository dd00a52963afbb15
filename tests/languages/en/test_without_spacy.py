import pytest

from nlg_recipes.languages.en.without_spacy import lemminflect


@pytest.mark.parametrize("kind", ["inflections", "lemmas"])
def test_a_dictionary_read_word_by_word_is_the_one_that_lemminflect_reads(kind):
    codecs, config = lemminflect.codecs, lemminflect.config
    if kind == "lemmas":
        ours, whole = (
            lemminflect.Lemmatizer()._getLemmaDict(),
            codecs.LemmaLUCodec.LemmaLUCodec.load(config.lemma_lu_fn),
        )
    else:
        ours = lemminflect.Inflections()._getInflDict()
        whole = codecs.InflectionLUCodec.InflectionLUCodec.load(config.inflection_lu_fn)
    assert not isinstance(ours, dict)
    assert all(list(ours.get(word, {}).items()) == list(forms.items()) for word, forms in whole.items())
    assert ours.get("zzyzx", {}) == {}
