# The shipped French checkpoint: the English shallow adapter, trained further on Sequoia and ParTUT.
# It went on from that of version 0.1, which had no pre-training.
# Build its data with: nlg build msr --language fr --out data/msr-fr
output_dir: runs/shallow-fr
dataset: data/msr-fr
configs: [shallow-sequoia, shallow-partut]
eval_configs: [shallow-sequoia, shallow-partut, shallow-gsd]
license: cc-by-nc-sa-4.0
credits: >-
  The French stage is trained on release 2.3 of the French treebanks Sequoia (LGPL-LR) and ParTUT (CC BY-NC-SA 4.0),
  annotated by the Universal Dependencies contributors, as prepared for SR'19 and SR'20 by Mille, Belz, Bohnet,
  Castro Ferreira, Graham, Pitler and Wanner. Paradigms come from the lexicon of Guy Lapalme's pyrealb (CC BY-SA 4.0).

model: shallow
learning_rate: 5e-4
# The draft learns from every tree. The model sees half, which takes one CPU core under half an hour.
num_train_epochs: 0.5
beams: 4
eval_strategy: "no"
# Score it with: nlg evaluate runs/shallow-fr --split test --save
report_splits: []
