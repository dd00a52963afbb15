"""Train a planner, which orders triples and groups them into sentences.

accelerate launch recipes/planner.py [CONFIG.yaml] [--key value ...]
"""

from nlg_recipes.cli.train import run_recipe

if __name__ == "__main__":
    run_recipe("planner")
