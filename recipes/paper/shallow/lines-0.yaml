# Not run at full size.
extends: ../finetune.yaml
output_dir: runs/paper/shallow/lines-0
configs: [shallow-lines]
num_train_epochs: 15
