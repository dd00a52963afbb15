# The shipped realizer, trained by two processes (accelerate_configs/multi_cpu.yaml) with `--precision int8`.
# Score it with `nlg evaluate runs/realizer --split test --save`.
output_dir: runs/realizer
task: realizer
dataset: data/webnlg
license: cc-by-nc-sa-4.0
credits: >-
  Trained on the train split of WebNLG 3.0 (Gardent, Shimorina, Narayan and Perez-Beltrachini 2017; Castro Ferreira
  and others 2020), with the plans annotated by Castro Ferreira, Moussallem, Krahmer and Wubben (2018) and others
  derived by rule, all CC BY-NC-SA 4.0. The base model's instruction tuning had WebNLG's training data among its tasks.

model: google/flan-t5-base
lora_rank: 16
lora_alpha: 32
learning_rate: 1e-3
num_train_epochs: 1
beams: 4
batch_tokens: 800
eval_strategy: "no"
report_splits: []
