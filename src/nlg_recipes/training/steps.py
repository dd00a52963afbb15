"""The steps of a training run, as the scripts in recipes/ and `nlg train` take them."""

from nlg_recipes.training.arguments import arguments_for
from nlg_recipes.training.data import load_rows
from nlg_recipes.training.run_state import open_run
from nlg_recipes.training.tasks import task_for
from nlg_recipes.training.trainer import RecipeTrainer

__all__ = ["RecipeTrainer", "arguments_for", "load_rows", "open_run", "task_for"]
