"""A checkpoint with its adapter merged in, which transformers loads and runs by itself."""

from pathlib import Path

import torch

from nlg_recipes.checkpoint.locating import locate
from nlg_recipes.checkpoint.results import RESULTS_FILE, load_results
from nlg_recipes.checkpoint.settings import load_settings
from nlg_recipes.checkpoint.weights import load_weights, save_weights
from nlg_recipes.errors import NlgError
from nlg_recipes.files import PathLike, staged
from nlg_recipes.hub.cards import save_results_and_card


def export_merged(model: PathLike, out: Path) -> None:
    """Write a checkpoint with its adapter merged into the base model, in fp32.

    Args:
        model: A shipped name, a folder or a Hub id.
        out: A folder that is new or empty.
    """
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise NlgError(f"{out} exists already; choose another --out")
    folder = locate(model)
    settings = load_settings(folder)
    network, tokenizer = load_weights(folder, settings, torch.float32)
    with staged(out) as scratch:
        save_weights(network, tokenizer, settings, scratch)
        if (folder / RESULTS_FILE).is_file():
            save_results_and_card({**load_results(folder), "merged": True}, scratch)
