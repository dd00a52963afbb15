"""Error analysis: how outputs differ from their references, by kind. Nothing here imports torch."""
