import json

import pytest
import sacrebleu
from facts import FERRY, FERRY_TEXT, LIGHT, LIGHT_PLAN, LIGHT_TEXT, benchmark_xml, entry_xml

from nlg_recipes.errors import InputError
from nlg_recipes.metrics.entry_files import read_texts

TEXTS = ["Skarvø Light stands in Port Amsel, which Inês Dorr & Sons lead.", "MV Petrel."]
OTHER = "Finished on 2 May 1894, Skarvø Light stands in Port Amsel, the town of Inês Dorr & Sons."
REFERENCES = [[LIGHT_TEXT, FERRY_TEXT], [OTHER, None]]


@pytest.fixture
def ref(tmp_path):
    xml = benchmark_xml(entry_xml("Id1", LIGHT, [LIGHT_TEXT, OTHER]), entry_xml("Id2", FERRY, ["", FERRY_TEXT]))
    (tmp_path / "ref.xml").write_text(xml)
    return tmp_path / "ref.xml"


def test_the_scores_are_sacrebleus_with_absent_references(nlg, ref, tmp_path):
    (tmp_path / "types.json").write_text('{"Id1": "type1", "Id2": "type3"}')
    (tmp_path / "other.txt").write_text(f"{LIGHT_TEXT}\n{FERRY_TEXT}\n")
    options = "--types", tmp_path / "types.json", "--baseline", tmp_path / "other.txt", "--resamples", 20
    scores = json.loads(nlg("score", "webnlg", "-", ref, "--json", *options, stdin="\n".join(TEXTS)).stdout)
    assert scores["bleu"] == pytest.approx(sacrebleu.corpus_bleu(TEXTS, REFERENCES).score)
    assert scores["chrf"] == pytest.approx(sacrebleu.corpus_chrf(TEXTS, REFERENCES, word_order=2).score)
    assert scores["missing"] == 50
    assert scores["by_type"]["seen"]["missing"] == pytest.approx(100 / 3)
    assert scores["by_type"]["unseen-category"]["entries"] == 1
    assert scores["bootstrap"]["bleu"]["difference"] == pytest.approx(scores["bleu"] - 100)


def test_entries_without_a_reference_are_refused(nlg, tmp_path):
    (tmp_path / "ref.txt").write_text("a | p | b\n")
    assert "no reference text" in nlg("score", "webnlg", "-", tmp_path / "ref.txt", stdin="A b.", check=False).stderr


def test_a_blank_line_is_a_text_only_where_the_count_needs_it(tmp_path):
    (tmp_path / "hyp").write_text("a\n\nb\n\n")
    assert read_texts(tmp_path / "hyp", 2) == ["a", "b"]
    assert read_texts(tmp_path / "hyp", 3) == ["a", "", "b"]
    with pytest.raises(InputError, match="2 texts for 5 entries"):
        read_texts(tmp_path / "hyp", 5)


def test_the_evaluate_modules():
    from nlg_recipes.metrics.planning_metrics import PlanQuality, WebNLG

    given = {"predictions": TEXTS, "references": [[LIGHT_TEXT, OTHER], [FERRY_TEXT]]}
    scores = WebNLG().compute(**given)
    assert scores["bleu"] == pytest.approx(sacrebleu.corpus_bleu(TEXTS, REFERENCES).score)
    assert "missing" not in scores
    assert WebNLG().compute(**given, triples=[LIGHT, FERRY])["missing"] == 50
    scores = PlanQuality().compute(predictions=[[[1, 0], [2]]], references=[[LIGHT_PLAN]], weight=0.4)
    assert scores["pqm"] == pytest.approx(0.8)


def test_the_winner_of_2020_gets_its_published_scores(nlg, corpora):
    folder = corpora / "webnlg-3.0"
    ref = folder / "en/test/rdf-to-text-generation-test-data-with-refs-en.xml"
    scores = json.loads(nlg("score", "webnlg", folder / "outputs/amazon-ai.txt", ref, "--json").stdout)
    assert (round(scores["bleu"], 2), round(scores["chrf"], 2)) == (53.98, 68.96)
    counts = {name: subset["entries"] for name, subset in scores["by_type"].items()}
    assert counts == {"seen": 490, "unseen-entity": 393, "unseen-category": 896}
