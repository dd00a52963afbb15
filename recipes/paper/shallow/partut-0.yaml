# Not run at full size.
extends: ../finetune.yaml
output_dir: runs/paper/shallow/partut-0
configs: [shallow-partut]
num_train_epochs: 15
