"""A checkpoint with its adapter merged in, which transformers loads and runs by itself."""

from pathlib import Path

import torch

from nlg_recipes.checkpoint.locating import locate
from nlg_recipes.checkpoint.settings import load_settings
from nlg_recipes.checkpoint.weights import load_weights, save_weights
from nlg_recipes.errors import NlgError
from nlg_recipes.files import PathLike, staged
from nlg_recipes.hub.results import RESULTS_FILE, load_results, save_results


def export_merged(model: PathLike, out: Path) -> None:
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise NlgError(f"{out} exists already; choose another --out")
    folder = locate(model)
    settings = load_settings(folder)
    network, tokenizer = load_weights(folder, settings, torch.float32)
    with staged(out) as scratch:
        save_weights(network, tokenizer, settings, scratch)
        if (folder / RESULTS_FILE).is_file():
            save_results({**load_results(folder), "merged": True}, scratch)
