# The editor's second stage. It goes on from editor-rewriting.yaml, and learns to correct a draft as well. Its data:
#   nlg build mix data/webnlg=800 data/rel2text=1800 data/post-edits --out data/editor-correcting
output_dir: runs/editor
task: editor
dataset: data/editor-correcting
license: cc-by-nc-sa-4.0
credits: >-
  Trained on shares of the train splits of WebNLG 3.0 (Gardent, Shimorina, Narayan and Perez-Beltrachini 2017; Castro
  Ferreira and others 2020; CC BY-NC-SA 4.0) and of Rel2Text (Kasner, Konstas and Dušek 2023; Apache-2.0), and on
  model-written texts and corrections for facts from ordinary domains.

model: runs/editor-rewriting
lora_rank: 16
lora_alpha: 32
learning_rate: 6e-4
num_train_epochs: 1
beams: 4
batch_tokens: 800
sampled_softmax: 1024
save_steps: 10
logging_steps: 10
eval_strategy: "no"
report_splits: []
