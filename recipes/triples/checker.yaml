# The shipped checker. Build its data with `nlg build checks --out data/checks`.
# Score it with `nlg evaluate runs/checker --split test --save`.
output_dir: runs/checker
task: checker
dataset: data/checks
configs: [checks]
license: cc-by-nc-sa-4.0
credits: >-
  Trained on the model-written and model-labelled everyday sets of nlg-recipes, on Rel2Text's labelled responses (Kasner,
  Konstas and Dušek 2023, Apache-2.0), and on texts of WebNLG 3.0's train split (Gardent and others 2017; Castro Ferreira
  and others 2020; CC BY-NC-SA 4.0). The base model, by the Sentence Transformers project, learnt from SNLI and MultiNLI.

model: cross-encoder/nli-deberta-v3-xsmall
model_revision: a150876415327c80daeff35ca6f68f5ed8cf5c24
lora_rank: 16
lora_alpha: 32
precision: fp32
learning_rate: 7e-4
num_train_epochs: 1
batch_tokens: 900
max_source_length: 256
# The last step is kept, and all of dev sets the thresholds.
eval_strategy: "no"
max_dev_samples: null
save_steps: 100
logging_steps: 25
