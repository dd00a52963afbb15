# The grid of recipes/study.py: the deep track, at a size for two cores. docs/paper.md explains it.
output_dir: runs/studies
split: validation

pretrain:
  configs: [deep]
  num_train_epochs: 1
  lr_scheduler_type: constant_with_warmup
  warmup_steps: 20

finetune:
  dataset: data/msr
  configs: [deep-ewt, deep-gum, deep-lines, deep-partut]
  max_steps: 450
  eval_strategy: "no"
  max_report_samples: 400

corpora:
  amalgum: {dataset: data/amalgum, sizes: [4000, 12000, 36000]}
  wikitext: {dataset: data/wikitext-ud, sizes: [12000]}

gold:
  configs: [deep-ewt]
  sizes: [500, 2000, 12543]

epochs:
  configs: [deep-ewt]
  max_train_samples: 2500
  max_steps: -1
  num_train_epochs: 4
  max_dev_samples: 300
