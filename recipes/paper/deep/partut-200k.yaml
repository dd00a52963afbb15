# Not run at full size.
extends: ../finetune.yaml
output_dir: runs/paper/deep/partut-200k
configs: [deep-partut]
model: runs/paper/deep/pretrain-200k
