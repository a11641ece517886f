"""SADP: a graph is generated from its root, one hierarchy at a time."""
