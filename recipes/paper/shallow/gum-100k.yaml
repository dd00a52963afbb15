# Not run at full size.
extends: ../finetune.yaml
output_dir: runs/paper/shallow/gum-100k
configs: [shallow-gum]
model: runs/paper/shallow/pretrain-100k
