# What recipes/checker.py runs without a config. So few texts show the steps, and make no useful model.
output_dir: runs/sample-checker
task: checker
dataset: sample
configs: [checks]
license: apache-2.0
credits: Trained on the model-written and model-labelled sample that comes with nlg-recipes.

model: cross-encoder/nli-deberta-v3-xsmall
lora_rank: 16
lora_alpha: 32
num_train_epochs: 1
batch_tokens: 300
logging_steps: 5
