# End to end, with further examples that give a text's first sentences and ask for the rest.
extends: realizer.yaml
output_dir: runs/teacher-exposure
task: teacher-exposure
