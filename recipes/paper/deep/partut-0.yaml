# Not run at full size.
extends: ../finetune.yaml
output_dir: runs/paper/deep/partut-0
configs: [deep-partut]
num_train_epochs: 15
