# Goes on training the shipped text model on a dataset from `nlg build triples`; see docs/datasets.md.
output_dir: runs/trails
dataset: data/trails
model: editor
credits: Fine-tuned on ten model-written descriptions of trails.
