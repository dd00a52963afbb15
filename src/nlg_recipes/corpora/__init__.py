"""Corpora: where they come from, and the builders that make Hub datasets of them."""
