import shutil

import pytest
import torch
from forest import EXAMPLES
from huggingface_hub import ModelCard
from safetensors.torch import load_file
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from nlg_recipes import NlgError, Realizer, read_trees
from nlg_recipes.hub.export import export_merged


def test_plain_generate_on_a_merged_export_writes_what_we_write(tmp_path):
    export_merged("shallow", tmp_path / "merged")
    trees = list(read_trees(EXAMPLES / "shallow.conllu"))
    model = AutoModelForSeq2SeqLM.from_pretrained(tmp_path / "merged")
    tokenizer = AutoTokenizer.from_pretrained(tmp_path / "merged")
    sources = Realizer.from_pretrained(tmp_path / "merged", fast=True).linearize(trees)
    written = model.generate(**tokenizer(sources, padding=True, return_tensors="pt"))
    texts = tokenizer.batch_decode(written, skip_special_tokens=True, clean_up_tokenization_spaces=False)
    assert [text.strip() for text in texts] == Realizer.from_pretrained("shallow")(trees, tokens=True)
    assert ModelCard.load(tmp_path / "merged/README.md").data.library_name == "transformers"
    shutil.rmtree(tmp_path / "merged")


def test_an_export_replaces_nothing(tiny_run):
    with pytest.raises(NlgError, match="exists already"):
        export_merged(tiny_run(), tiny_run())


def test_pickled_weights_are_not_loaded(tiny_run, tmp_path):
    export_merged(tiny_run(), tmp_path / "merged")
    weights = tmp_path / "merged/model.safetensors"
    torch.save(load_file(weights), weights.with_name("pytorch_model.bin"))
    weights.unlink()
    with pytest.raises(NlgError, match="cannot load the model"):
        Realizer.from_pretrained(tmp_path / "merged")
