# Not run at full size.
extends: ../finetune.yaml
output_dir: runs/paper/deep/gum-200k
configs: [deep-gum]
model: runs/paper/deep/pretrain-200k
