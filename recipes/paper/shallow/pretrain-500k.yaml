# Not run at full size.
extends: ../pretrain.yaml
output_dir: runs/paper/shallow/pretrain-500k
configs: [shallow]
max_train_samples: 500000
