# Not run at full size.
extends: ../pretrain.yaml
output_dir: runs/paper/deep/pretrain-100k
configs: [deep]
max_train_samples: 100000
