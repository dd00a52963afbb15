# The curve without its point at 100,000 sentences, which takes more training than the others together.
extends: deep.yaml
corpora:
  amalgum:
    sizes: [25000, 204379]
