# Not run at full size.
extends: ../finetune.yaml
output_dir: runs/paper/deep/gum-100k
configs: [deep-gum]
model: runs/paper/deep/pretrain-100k
