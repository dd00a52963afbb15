# The shipped shallow checkpoint: the pre-trained adapter, on the four English treebanks together.
# It was trained by two processes (accelerate_configs/multi_cpu.yaml) with `--precision int8`.
# Score it with `nlg evaluate runs/shallow --split test --save`.
output_dir: runs/shallow
dataset: data/msr
configs: [shallow-ewt, shallow-gum, shallow-lines, shallow-partut]
license: cc-by-nc-sa-4.0
credits: >-
  Trained on release 2.3 of the English treebanks EWT (CC BY-SA 4.0), GUM, LinES and ParTUT (non-commercial),
  annotated by the Universal Dependencies contributors, as prepared for SR'19 and SR'20 by Mille, Belz, Bohnet,
  Castro Ferreira, Graham, Pitler and Wanner.

# Deep trees teach the order of words too. To do without them, pass `--model facebook/bart-base`.
model: deep-pretrained
learning_rate: 5e-4
num_train_epochs: 2
beams: 8
eval_strategy: "no"
report_splits: []
