# Not run at full size.
extends: ../pretrain.yaml
output_dir: runs/paper/shallow/pretrain-100k
configs: [shallow]
max_train_samples: 100000
