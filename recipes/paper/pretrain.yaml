# What the paper's pre-training runs share. Not run at full size.
extends: base.yaml
dataset: data/wikitext-ud
num_train_epochs: 5
report_splits: []
license: cc-by-sa-3.0
credits: Pre-trained on WikiText-103 (Merity et al. 2017, from Wikipedia, CC BY-SA 3.0), parsed by Stanza.
