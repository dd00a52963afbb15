"""Fine-tune a realizer on treebanks, from a base model or from a pre-trained checkpoint.

accelerate launch recipes/finetune.py [CONFIG.yaml] [--key value ...]
"""

from nlg_recipes.cli.train import run_recipe

if __name__ == "__main__":
    run_recipe("finetune")
