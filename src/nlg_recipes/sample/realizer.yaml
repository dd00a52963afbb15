# What recipes/realizer.py runs without a config. So few entries show the steps, and make no useful model.
output_dir: runs/sample-realizer
task: realizer
dataset: sample
license: apache-2.0
credits: Trained on the model-written and model-labelled sample that comes with nlg-recipes.

model: google-t5/t5-small
num_train_epochs: 6
batch_tokens: 300
logging_steps: 5
