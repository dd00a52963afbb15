"""Turning trees into text with a checkpoint."""
