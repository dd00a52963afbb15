# Not run at full size.
extends: ../pretrain.yaml
output_dir: runs/paper/shallow/pretrain-200k
configs: [shallow]
max_train_samples: 200000
