# Not run at full size.
extends: ../finetune.yaml
output_dir: runs/paper/deep/ewt-100k
configs: [deep-ewt]
model: runs/paper/deep/pretrain-100k
