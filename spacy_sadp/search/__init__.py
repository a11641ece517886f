"""Finding things in graphs: patterns, triples and paths."""
