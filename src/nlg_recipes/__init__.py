"""Structure to text. The names exported here and the `nlg` command are the public surface."""

__version__ = "0.1.0"
