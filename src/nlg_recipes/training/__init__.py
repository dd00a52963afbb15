"""The one training path that every recipe takes."""
