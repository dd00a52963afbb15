# The grid of recipes/study.py for the micro-planning paper. See docs/planning-paper.md.
output_dir: runs/planning
dataset: data/webnlg
planner: planner
parser: runs/parser

# systems and cohesion: three models of one size, trained by two processes for the shipped realizer's steps.
train:
  extends: ../triples/realizer.yaml
  max_steps: 579
  precision: int8
checkpoints:
  realizer: realizer
split: test
max_samples: null

# lambda and plans: the shipped text model, on validation entries of several triples.
realizer: realizer
max_dev_samples: 120
