# Not run at full size.
extends: ../finetune.yaml
output_dir: runs/paper/shallow/ewt-100k
configs: [shallow-ewt]
model: runs/paper/shallow/pretrain-100k
