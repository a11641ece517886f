"""Scores of a parse against a treebank."""
