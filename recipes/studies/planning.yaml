# The grid of recipes/study.py for the micro-planning paper, at a size for two cores. See docs/planning-paper.md.
output_dir: runs/planning
dataset: data/webnlg
planner: planner
parser: runs/parser

# systems and cohesion: three models of one size, trained for the same steps.
train:
  model: google-t5/t5-small
  lora_rank: 16
  lora_alpha: 32
  learning_rate: 2e-3
  max_steps: 200
  precision: int8
  beams: 4
  eval_strategy: "no"
split: test
max_samples: 593

# lambda and plans: the shipped text model, on validation entries of several triples.
realizer: realizer
max_dev_samples: 120
