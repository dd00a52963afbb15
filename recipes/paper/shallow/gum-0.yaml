# Not run at full size.
extends: ../finetune.yaml
output_dir: runs/paper/shallow/gum-0
configs: [shallow-gum]
num_train_epochs: 15
