"""Scores of outputs against references. Nothing here imports torch."""
