# Not run at full size.
extends: ../finetune.yaml
output_dir: runs/paper/deep/lines-200k
configs: [deep-lines]
model: runs/paper/deep/pretrain-200k
