"""The steps of a training run, as the scripts in recipes/ and `nlg train` take them."""

from nlg_recipes.training.arguments import training_arguments
from nlg_recipes.training.data import load_dataset, load_dev_rows, select_rows
from nlg_recipes.training.run_state import open_run
from nlg_recipes.training.tasks import task_for
from nlg_recipes.training.trainer import RecipeTrainer

__all__ = [
    "RecipeTrainer",
    "load_dataset",
    "load_dev_rows",
    "open_run",
    "select_rows",
    "task_for",
    "training_arguments",
]
