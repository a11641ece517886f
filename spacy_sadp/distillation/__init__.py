"""Distillation: a teacher parses plain text, and a student learns from that and a treebank."""
