# What recipes/finetune.py runs without a config. So few sentences show the steps, and make no useful model.
output_dir: runs/sample-finetune
dataset: sample
configs: [shallow-sample]
license: apache-2.0
credits: Trained on the model-written and model-labelled sample that comes with nlg-recipes.

num_train_epochs: 6
batch_tokens: 300
logging_steps: 5
