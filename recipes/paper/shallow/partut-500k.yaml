# Not run at full size.
extends: ../finetune.yaml
output_dir: runs/paper/shallow/partut-500k
configs: [shallow-partut]
model: runs/paper/shallow/pretrain-500k
