# Not run at full size.
extends: ../finetune.yaml
output_dir: runs/paper/shallow/lines-500k
configs: [shallow-lines]
model: runs/paper/shallow/pretrain-500k
