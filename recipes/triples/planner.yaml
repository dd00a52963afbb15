# The shipped planner, trained by two processes (accelerate_configs/multi_cpu.yaml) with `--precision int8`.
# Score it with `nlg evaluate runs/planner --dataset data/deepnlg --split test --save`.
output_dir: runs/planner
task: planner
dataset: data/webnlg
license: cc-by-nc-sa-4.0
credits: >-
  Trained on the train split of WebNLG 3.0 (Gardent, Shimorina, Narayan and Perez-Beltrachini 2017; Castro Ferreira
  and others 2020) without DeepNLG's dev and test entries, with the plans annotated by Castro Ferreira, Moussallem,
  Krahmer and Wubben (2018) and others derived by rule, all CC BY-NC-SA 4.0.

model: google-t5/t5-small
lora_rank: 16
lora_alpha: 32
learning_rate: 2e-3
sampled_softmax: 1024
num_train_epochs: 1
beams: 8
batch_tokens: 700
eval_strategy: "no"
report_splits: []
