"""Train a model that writes text from triples: from their plan, or with another `task` straight from them.

accelerate launch recipes/realizer.py [CONFIG.yaml] [--key value ...]
"""

from nlg_recipes.cli.train import run_recipe

if __name__ == "__main__":
    run_recipe("realizer")
