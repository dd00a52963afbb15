extends: pretrain.yaml
output_dir: runs/amalgum-204379
model: runs/amalgum-100000
skip_train_samples: 100000
max_train_samples: 104379
