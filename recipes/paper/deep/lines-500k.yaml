# Not run at full size.
extends: ../finetune.yaml
output_dir: runs/paper/deep/lines-500k
configs: [deep-lines]
model: runs/paper/deep/pretrain-500k
