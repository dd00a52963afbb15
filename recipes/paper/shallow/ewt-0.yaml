# Not run at full size.
extends: ../finetune.yaml
output_dir: runs/paper/shallow/ewt-0
configs: [shallow-ewt]
num_train_epochs: 15
