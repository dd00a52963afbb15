# The same planner from DeepNLG alone. WebNLG's train split has the categories that DeepNLG's test calls unseen.
extends: planner.yaml
output_dir: runs/planner-deepnlg
dataset: data/deepnlg
credits: >-
  Trained on the train split of the enriched WebNLG corpus, version 1.6, whose plans were annotated by Castro
  Ferreira, Moussallem, Krahmer and Wubben (2018), CC BY-NC-SA 4.0.
