import gzip
import re

import pytest

from nlg_recipes.errors import NlgError
from nlg_recipes.metrics.pairing import read_paired
from nlg_recipes.metrics.tokenization import looks_untokenized
from nlg_recipes.trees.formats.reader import read_trees

TEXTS = ["Owls hunt .", "Rain fell", "Ferries do n't wait"]
LINES = "".join(f"{text}\n" for text in TEXTS)
UD = """\
# sent_id = owls
# text = Owls hunt.
1	Owls	owl	NOUN	NNS	Number=Plur	2	nsubj	_	_
2	hunt	hunt	VERB	VBP	_	0	root	_	SpaceAfter=No
3	.	.	PUNCT	.	_	2	punct	_	_

# sent_id = rain
1	Rain	rain	NOUN	NN	_	2	nsubj	_	_
2	fell	fall	VERB	VBD	Tense=Past	0	root	_	_

# sent_id = ferries
1	Ferries	ferry	NOUN	NNS	Number=Plur	4	nsubj	_	_
2-3	don't	_	_	_	_	_	_	_	_
2	do	do	AUX	VBP	_	4	aux	_	_
3	n't	not	PART	RB	_	4	advmod	_	_
4	wait	wait	VERB	VB	_	0	root	_	_
"""


def submission(ids, texts=TEXTS):
    return "".join(f"# sent_id = {i}\n# text = {text}\n\n" for i, text in zip(ids, texts, strict=False))


@pytest.fixture
def pair(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(hyp, ref):
        for name, content in (("hyp", hyp), ("ref", ref)):
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        (hypotheses,), references = read_paired(["hyp"], "ref")
        return hypotheses, [reference.text for reference in references]

    return read


HYPOTHESES = {
    "lines": LINES,
    "no final newline": LINES.rstrip(),
    "trailing blanks": LINES + "\n \n\n",
    "windows": LINES.replace("\n", " \r\n").encode("utf-16"),
    "gzip": gzip.compress(LINES.encode()),
    "submission": submission("123"),
    "shuffled": submission("321", TEXTS[::-1]),
    "tight": "# run 4\n" + submission("123").replace("# ", "#").replace("\n\n", "\n"),
    "texts alone": "".join(f"# text = {text}\n" for text in TEXTS),
    "ud": UD,
}
REFERENCES = {
    "ud": UD,
    "ud with spaces": UD.replace("\t", "  "),
    "lines": LINES + "\n\n",
    "spaced lines": "\n" + LINES.replace("\n", "\n\n"),
    "submission": submission("321", TEXTS[::-1]),
}


@pytest.mark.parametrize("hyp", HYPOTHESES)
@pytest.mark.parametrize("ref", REFERENCES)
def test_every_layout_gives_the_same_pairs(pair, caplog, hyp, ref):
    assert pair(HYPOTHESES[hyp], REFERENCES[ref]) == (TEXTS, TEXTS)
    assert not caplog.text


def test_a_submission_may_use_the_treebanks_ids(pair):
    assert pair(submission(["ferries", "rain", "owls"], TEXTS[::-1]), UD)[0] == TEXTS


@pytest.mark.parametrize("blank", range(3))
@pytest.mark.parametrize("ending", ["\n", "\n\n\n"])
def test_a_blank_line_is_an_empty_hypothesis(pair, caplog, blank, ending):
    texts = ["" if index == blank else text for index, text in enumerate(TEXTS)]
    for ref in (UD, LINES + "\n"):
        assert pair("\n".join(texts) + ending, ref)[0] == texts
    assert pair(submission("123", texts), UD)[0] == texts
    assert "empty hypotheses: 1 of 3" in caplog.text


def test_blank_lines_that_can_be_no_hypotheses_are_skipped(pair, caplog):
    spaced = LINES.replace("\n", "\n\n")
    assert pair(spaced, spaced) == pair(spaced, UD) == (TEXTS, TEXTS)
    assert caplog.text.count("skipped blank lines") == 1


@pytest.mark.parametrize(
    "line",
    ["# 1 in the charts", "1 2 3 4 5 6 7 8 9 10", "2 + 2 + 1 = 5 in any base", "3 lines of _ in a row", "_"],
)
def test_odd_sentences_stay_text(pair, line):
    assert pair(line, line) == ([line], [line])


@pytest.mark.parametrize(
    ("hyp", "ref", "message"),
    [
        ("", UD, "hyp: the file is empty"),
        (LINES, "\n\n", "ref: the file is empty"),
        ("a\nb\n", UD, "hyp: 2 hypotheses, but ref has 3 references"),
        (LINES + "more\n", UD, "hyp: 4 hypotheses, but ref has 3 references"),
        ("a\nb\n\n", "a\n\nc\n", "ref:2: the reference is blank, but not that line of hyp"),
        (LINES, submission("123", ["a", "", "c"]), "ref:4: the reference is empty"),
        (submission("13"), UD, "ref has 3 references; the first one missing is sent_id 2"),
        (submission("012"), UD, "hyp:1: sent_id 0 is not in ref, which runs from 1 to 3"),
        (submission("121"), UD, "hyp:7: sent_id 1 is repeated; the first is on line 1"),
        (submission("12") + "# sent_id = 3\n", UD, "hyp:7: sent_id 3 has no '# text = ...' line"),
        (submission("12") + "# text = a\n", UD, "hyp:7: expected '# sent_id = N'"),
        (submission("123") + "stray\n", UD, "hyp:10: a submission has only"),
        (LINES, UD.replace("\tNNS", "", 1), "ref:3: expected 10 tab-separated columns, found 9"),
        ("a\n", "1\train\t_\tVERB\tVB\t_\t0\troot\t_\t_\n", "ref: tree 1 is a shallow (T1) input"),
        ("a\n", "1\train\t_\tVERB\t_\t_\t0\tROOT\t_\t_\n", "ref: tree 1 is a deep (T2) input"),
    ],
)
def test_files_that_do_not_go_together(pair, hyp, ref, message):
    with pytest.raises(NlgError, match=re.escape(message)):
        pair(hyp, ref)


def test_standard_input_is_read_once():
    with pytest.raises(NlgError, match="only one of the files"):
        read_paired(["-"], "-")


@pytest.mark.parametrize("text", ["Owls hunt.", "Yes, owls hunt", "Owls don't", '"Owls hunt', "(Owls hunt.)"])
def test_natural_text_is_noticed(pair, caplog, text):
    pair(text, "Owls hunt .")
    assert "hyp looks untokenized" in caplog.text
    assert "ref looks" not in caplog.text
    pair(text, text)
    assert "ref looks untokenized" in caplog.text


@pytest.mark.parametrize("text", ["Dr. Okafor is n't in the U.S.", "1,200 pears , figs etc.", "at 9:30 :) ..."])
def test_tokens_that_hold_punctuation_are_not(text):
    assert not looks_untokenized([text])


def test_a_token_of_the_references_is_tokenized():
    assert not looks_untokenized(["Wham! sang"], ["we heard Wham! ."])


@pytest.mark.parametrize("name", ["GUM", "LinES", "ParTUT"])
def test_real_text_is_told_from_its_tokens(corpora, name):
    trees = list(read_trees(corpora / f"ud-2.3/UD_English-{name}/en_{name.lower()}-ud-dev.conllu"))
    tokens = [" ".join(tree.tokens) for tree in trees]
    assert not looks_untokenized(tokens)
    assert looks_untokenized([tree.text for tree in trees], tokens)
