# Not run at full size.
extends: ../finetune.yaml
output_dir: runs/paper/deep/gum-0
configs: [deep-gum]
num_train_epochs: 15
