# Not run at full size.
extends: ../finetune.yaml
output_dir: runs/paper/deep/lines-100k
configs: [deep-lines]
model: runs/paper/deep/pretrain-100k
