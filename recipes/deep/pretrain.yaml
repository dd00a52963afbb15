# The first of three stages that pre-train the shipped English checkpoints of both tracks. Build its data with
#   nlg build wikitext-ud --source AMALGUM_FOLDER --max-chars 400 --out data/amalgum
# They were trained by two processes (accelerate_configs/multi_cpu.yaml) with `--precision int8`.
output_dir: runs/amalgum-25000
dataset: data/amalgum
configs: [deep]
shuffle_train_samples: true
max_train_samples: 25000
report_splits: []
license: cc-by-nc-sa-4.0
credits: >-
  Pre-trained on AMALGUM v0.2 (Gessler, Peng, Liu, Zhu, Behzad and Zeldes 2020), which is automatically parsed:
  annotations CC BY 4.0, texts licensed by genre, wikiHow's CC BY-NC-SA 3.0.

model: facebook/bart-base
# Each stage fits the draft on its own trees, of which there are more than enough.
fresh_draft: true
learning_rate: 7e-4
num_train_epochs: 1
batch_tokens: 1400
# The rate falls in every stage, so that each is a finished pre-training for the studies.
lr_scheduler_type: cosine_with_min_lr
lr_scheduler_kwargs: {min_lr_rate: 0.15}
warmup_steps: 40
