# The shipped deep checkpoint: the pre-trained adapter, on the four English treebanks together.
# It was trained by two processes (accelerate_configs/multi_cpu.yaml) with `--precision int8`.
# Score it with `nlg evaluate runs/deep --split test --save`.
output_dir: runs/deep
dataset: data/msr
configs: [deep-ewt, deep-gum, deep-lines, deep-partut]
license: cc-by-nc-sa-4.0
credits: >-
  Trained on release 2.3 of the English treebanks EWT (CC BY-SA 4.0), GUM, LinES and ParTUT (non-commercial),
  annotated by the Universal Dependencies contributors, as prepared for SR'19 and SR'20 by Mille, Belz, Bohnet,
  Castro Ferreira, Graham, Pitler and Wanner.

# This is a copy of runs/amalgum-204379, which pretrain-3.yaml leaves.
model: deep-pretrained
# The treebanks are large enough for a draft of their own, without the parser's errors.
fresh_draft: true
learning_rate: 4e-4
num_train_epochs: 1
beams: 5
eval_strategy: "no"
report_splits: []
