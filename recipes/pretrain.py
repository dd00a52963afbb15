"""Pre-train a realizer on automatically parsed text.

accelerate launch recipes/pretrain.py [CONFIG.yaml] [--key value ...]
"""

from nlg_recipes.cli.train import run_recipe

if __name__ == "__main__":
    run_recipe("pretrain")
