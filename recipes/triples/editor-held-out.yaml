# A small editor that has not met four of WebNLG's categories, to choose by. The official dev set has no unseen category.
#   held_out="--hold-out Artist --hold-out MeanOfTransportation --hold-out Politician --hold-out WrittenWork"
#   nlg build mix data/webnlg=1800 data/rel2text=400 $held_out --out data/held-out
extends: editor-rewriting.yaml
output_dir: runs/held-out
dataset: data/held-out
credits: >-
  Trained on shares of the train splits of WebNLG 3.0 (Gardent, Shimorina, Narayan and Perez-Beltrachini 2017; Castro
  Ferreira and others 2020; CC BY-NC-SA 4.0) and of Rel2Text (Kasner, Konstas and Dušek 2023; Apache-2.0).

model: google/flan-t5-base
learning_rate: 1e-3
planner: counts
save_steps: 50
