# What the paper's fine-tuning runs share. Not run at full size.
extends: base.yaml
dataset: data/msr
fresh_draft: true
num_train_epochs: 5
report_splits: [validation, test]
license: cc-by-nc-sa-4.0
credits: Trained on a treebank of Universal Dependencies 2.3, annotated by its contributors, as prepared for SR'20.
