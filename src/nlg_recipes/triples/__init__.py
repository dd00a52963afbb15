"""RDF triples and their plans: reading, checking and aligning, without torch."""
