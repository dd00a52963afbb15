# The grid of recipes/study.py: the deep track, at a size for two cores. docs/paper.md explains it.
output_dir: runs/studies
split: validation

# Every run starts from the shallow adapter, since budgets this small do not teach bart-base the input format.
pretrain:
  model: shallow
  fresh_draft: true
  beams: 2
  configs: [deep]
  num_train_epochs: 1
  lr_scheduler_type: constant_with_warmup
  learning_rate: 5e-4
  warmup_steps: 10

finetune:
  model: shallow
  fresh_draft: true
  beams: 2
  dataset: data/msr
  configs: [deep-ewt, deep-gum, deep-lines, deep-partut]
  shuffle_train_samples: true
  max_train_samples: 700
  max_steps: 30
  precision: int8
  learning_rate: 5e-4
  eval_strategy: "no"
  max_report_samples: 150

corpora:
  amalgum:
    dataset: data/amalgum
    sizes: [3000, 12000]
    license: cc-by-nc-sa-4.0
    credits: >-
      Pre-trained on AMALGUM v0.2 (Gessler, Peng, Liu, Zhu, Behzad and Zeldes 2020), which is automatically parsed:
      annotations CC BY 4.0, texts licensed by genre, wikiHow's CC BY-NC-SA 3.0.
  wikitext:
    dataset: data/wikitext-ud
    sizes: [3000]

gold:
  configs: [deep-ewt]
  sizes: [200, 700]
  max_report_samples: 300

epochs:
  configs: [deep-ewt]
  max_train_samples: 200
  max_steps: -1
  num_train_epochs: 3
  max_dev_samples: 150
