# The shipped editor. It goes on from editor.yaml, and learns more kinds of relation. Its data:
#   nlg build mix data/webnlg=2600 data/encyclopedia data/rel2text=800 data/post-edits --out data/editor-relations
# It was trained by two processes (accelerate_configs/multi_cpu.yaml).
extends: editor.yaml
output_dir: runs/editor-relations
dataset: data/editor-relations
credits: >-
  Trained further on shares of the same data, and on model-written texts for invented facts with the predicates of
  DBpedia and Wikidata.

model: runs/editor
planner: counts
save_steps: 50
