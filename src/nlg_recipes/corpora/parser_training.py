"""Training a small Stanza model on a treebank, for where the released one cannot be had."""

import json
import logging
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

from nlg_recipes.corpora.downloads import sha256
from nlg_recipes.corpora.parsing import Parser
from nlg_recipes.corpora.sentences import read_sentences
from nlg_recipes.corpora.treebanks import user_treebanks
from nlg_recipes.errors import InputError, NlgError
from nlg_recipes.files import staged, write_text
from nlg_recipes.trees.tree import Tree

log = logging.getLogger(__name__)

_PROCESSORS = ("tokenize", "pos", "lemma", "depparse")
# The parser's cost grows with the square of the length, and the builder keeps only short sentences.
_MAX_WORDS = 60
# The dev sentences that choose each model's best step. All of dev is scored at the end.
_CHOOSING = 400


def train_parser(treebank: Path, out: Path, steps: int, size: int, seed: int = 0) -> dict[str, float]:
    """Write a Stanza model folder, and give its scores on the treebank's dev set."""
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise NlgError(f"{out} exists already; choose another --out")
    found = user_treebanks(treebank)
    if len(found) > 1 or not {"train", "validation"} <= set(found[0].files):
        raise InputError(str(treebank), None, "expected one treebank, with a train and a dev file")
    files = {split: found[0].files[split] for split in ("train", "validation")}
    train, dev = (
        [tree for path in paths for tree in read_sentences(path, False, Counter()) if tree] for paths in files.values()
    )
    with staged(out) as folder, TemporaryDirectory() as name:
        scratch = Path(name)
        _write_split(scratch / "train", train)
        _write_split(scratch / "dev", dev[:: -(-len(dev) // _CHOOSING)])
        with redirect_stdout(sys.stderr):
            _run_trainers(scratch, folder / "en", steps, size, seed)
        resources: dict[str, object] = {processor: {"local": {}} for processor in _PROCESSORS}
        packages = {"default": dict.fromkeys(_PROCESSORS, "local")}
        write_text(folder / "resources.json", json.dumps({"en": {**resources, "packages": packages}}))
        scores = score_parser(Parser(folder), dev)
        sources = {path.name: sha256(path) for paths in files.values() for path in paths}
        results = {"dev": scores, "steps": steps, "size": size, "seed": seed, "sources": sources}
        write_text(folder / "results.json", json.dumps(results, indent=2) + "\n")
    return scores


def score_parser(parser: Parser, gold: Sequence[Tree]) -> dict[str, float]:
    """F1 in percent from each sentence's text, as in CoNLL 2018: a word cut wrongly is wrong in all."""
    right: Counter[str] = Counter()
    total = 0
    for truth, guess in zip(gold, parser.parse([_text(tree) for tree in gold]), strict=True):
        expected, found = _labels(truth), _labels(guess) if guess else {}
        total += len(expected) + len(found)
        for span in expected.keys() & found.keys():
            right.update(name for name, label in expected[span].items() if found[span][name] == label)
    return {name: round(200 * right[name] / total, 2) for name in ("words", "upos", "lemmas", "uas", "las")}


def _labels(tree: Tree) -> dict[tuple[int, int], dict[str, object]]:
    """What is scored of each word, by its span among the sentence's characters."""
    spans = [(0, 0)]
    for token in tree.tokens:
        spans.append((spans[-1][1], spans[-1][1] + len("".join(token.split()))))
    return {
        span: {
            "words": True,
            "upos": node.upos,
            "lemmas": node.lemma,
            "uas": spans[node.head],
            "las": (spans[node.head], node.deprel.partition(":")[0]),
        }
        for span, node in zip(spans[1:], tree.nodes, strict=True)
    }


def _text(tree: Tree) -> str:
    """The natural text where the words spell it, so that no model for multiword tokens is needed."""
    text = " ".join((tree.text or "").split())
    return text if text.replace(" ", "") == "".join(tree.tokens) else " ".join(tree.tokens)


def _write_split(stem: Path, trees: Sequence[Tree]) -> None:
    """What Stanza's trainers read: CoNLL-U, text, and a digit per character (1 ends a word, 2 a sentence)."""
    blocks, texts, labels = [], [], []
    fitting = [tree for tree in trees if len(tree) <= _MAX_WORDS] or trees
    # Stanza's tokenizer leaves out sentences over its window, and fails if the first is one of them.
    shortest = min(fitting, key=lambda tree: len(_text(tree)))
    for tree in sorted(fitting, key=lambda tree: tree is not shortest):
        text, digits, lines = _text(tree), "", []
        for number, (token, n) in enumerate(zip(tree.tokens, tree.nodes, strict=True), 1):
            position = len(digits)
            for character in token:
                position = text.index(character, position) + 1
            digits = digits.ljust(position - 1, "0") + "1"
            columns = (number, token, n.lemma, n.upos, n.xpos, n.feats, n.head, n.deprel, "_", "_")
            lines.append("\t".join(map(str, columns)) + "\n")
        blocks.append("".join(lines) + "\n")
        texts.append(text + "\n\n")
        labels.append(digits[:-1] + "2\n\n")
    for suffix, parts in ((".conllu", blocks), (".txt", texts), (".labels", labels)):
        write_text(stem.with_suffix(suffix), "".join(parts))


def _run_trainers(data: Path, models: Path, steps: int, size: int, seed: int) -> None:
    from stanza.models import lemmatizer, parser, tagger, tokenizer

    def arguments(processor: str, flags: str, **paths: Path) -> list[str]:
        log.info("Training %s", processor)
        common = f"--shorthand en_local --save_name local.pt --seed {seed} {flags}".split()
        return common + [f"--{key}={path}" for key, path in {"save_dir": models / processor, **paths}.items()]

    interval, half = max(1, steps // 5), max(2, size // 2)
    treebank = {"train_file": data / "train.conllu", "eval_file": data / "dev.conllu"}
    network = (
        f"--lang en --no_pretrain --max_steps {steps} --eval_interval {interval} --log_step {interval} "
        f"--hidden_dim {size} --deep_biaff_hidden_dim {size} --word_emb_dim {half} --tag_emb_dim {half} "
        "--dropout 0.25 --word_dropout 0.1 --optim adam --lr 0.005 --beta2 0.95 --no_second_optim"
    )
    write_text(data / "mwt.json", "[]")
    tokenizer.main(
        arguments(
            "tokenize",
            f"--lang en --steps {steps} --eval_steps {interval} --report_steps {interval} --lr0 0.005 "
            f"--hidden_dim {half} --batch_size 16 --dropout 0.1 --unit_dropout 0.05 --feat_unit_dropout 0.05",
            txt_file=data / "train.txt",
            label_file=data / "train.labels",
            dev_txt_file=data / "dev.txt",
            dev_label_file=data / "dev.labels",
            mwt_json_file=data / "mwt.json",
        )
    )
    # Only the tagger reads characters: they tell it what an unknown word is, and its tags tell the parser.
    characters = f"--char_emb_dim {half} --char_hidden_dim {half} --transformed_dim {half}"
    sizes = f"--composite_deep_biaff_hidden_dim {half // 2} --num_layers 1 --batch_size 32"
    tagger.main(arguments("pos", f"{network} {characters} {sizes} --fix_eval_interval", **treebank))
    # A short run has no time for an epoch, and a word outside its dictionary stays its own lemma.
    epochs = f"--num_epoch {steps // 500}" if steps >= 500 else "--dict_only"
    sizes = f"--hidden_dim {2 * half} --batch_size 100 --lr 0.005 --dropout 0.1 --emb_dropout 0.1"
    lemmatizer.main(arguments("lemma", f"{epochs} {sizes} --log_step 500", **treebank))
    sizes = "--no_char --num_layers 2 --batch_size 800 --no_checkpoint"
    parser.main(arguments("depparse", f"{network} {sizes}", **treebank))
