# Not run at full size.
extends: ../finetune.yaml
output_dir: runs/paper/deep/lines-0
configs: [deep-lines]
num_train_epochs: 15
