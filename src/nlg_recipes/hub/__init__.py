"""What a checkpoint holds, and its card."""
