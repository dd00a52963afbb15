# The realizer's settings, with no plan in the source.
extends: realizer.yaml
output_dir: runs/end-to-end
task: end-to-end
