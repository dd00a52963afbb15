# Not run at full size.
extends: ../finetune.yaml
output_dir: runs/paper/shallow/partut-200k
configs: [shallow-partut]
model: runs/paper/shallow/pretrain-200k
