# Not run at full size.
extends: ../finetune.yaml
output_dir: runs/paper/shallow/gum-500k
configs: [shallow-gum]
model: runs/paper/shallow/pretrain-500k
