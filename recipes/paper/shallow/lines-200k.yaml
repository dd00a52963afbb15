# Not run at full size.
extends: ../finetune.yaml
output_dir: runs/paper/shallow/lines-200k
configs: [shallow-lines]
model: runs/paper/shallow/pretrain-200k
