# The first stage of the shipped deep checkpoint, in one run; that one had it in two, from `study.py synthetic`.
# Build its data with
#   nlg build wikitext-ud --source AMALGUM_FOLDER --out data/amalgum
output_dir: runs/deep-pretrain
dataset: data/amalgum
configs: [deep]
max_train_samples: 12000
report_splits: []
license: cc-by-nc-sa-4.0
credits: >-
  Pre-trained on AMALGUM v0.2 (Gessler, Peng, Liu, Zhu, Behzad and Zeldes 2020), which is automatically parsed:
  annotations CC BY 4.0, texts licensed by genre, wikiHow's CC BY-NC-SA 3.0.

# The shallow adapter reads brackets and orders words already.
model: shallow
learning_rate: 6e-4
beams: 4
num_train_epochs: 1
# The rate falls during fine-tuning, so it need not fall here.
lr_scheduler_type: constant_with_warmup
warmup_steps: 50
