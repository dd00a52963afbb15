"""What runs a network: transformers, or our own code for a CPU."""
