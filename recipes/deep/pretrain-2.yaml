extends: pretrain.yaml
output_dir: runs/amalgum-100000
model: runs/amalgum-25000
skip_train_samples: 25000
max_train_samples: 75000
