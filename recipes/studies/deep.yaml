# The grid of recipes/study.py for the pre-training paper. See docs/paper.md.
# Its stages are those of recipes/deep/, in the same folders, so none is trained twice.
output_dir: runs
split: validation

pretrain:
  extends: ../deep/pretrain.yaml
  precision: int8

finetune:
  extends: ../deep/finetune.yaml
  # This is the start of the runs without pre-training.
  model: facebook/bart-base
  precision: int8

corpora:
  amalgum:
    sizes: [25000, 100000, 204379]

# The shipped checkpoints are these two runs. Remove the lines to train them again.
checkpoints:
  amalgum-204379: deep-pretrained
  treebanks-after-amalgum-204379: deep

gold:
  sizes: [1000, 5000, all]
  shuffle_train_samples: true

epochs:
  configs: [deep-gum]
  num_train_epochs: 3
  max_dev_samples: null
