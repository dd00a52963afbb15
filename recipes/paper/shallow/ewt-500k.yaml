# Not run at full size.
extends: ../finetune.yaml
output_dir: runs/paper/shallow/ewt-500k
configs: [shallow-ewt]
model: runs/paper/shallow/pretrain-500k
