# Not run at full size.
extends: ../finetune.yaml
output_dir: runs/paper/deep/ewt-0
configs: [deep-ewt]
num_train_epochs: 15
