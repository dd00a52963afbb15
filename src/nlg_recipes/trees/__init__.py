"""Dependency trees: reading, converting, drafting and linearizing. Nothing here imports torch."""
