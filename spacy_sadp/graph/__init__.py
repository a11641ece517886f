"""Dependency graphs as plain values, and the algorithms on them."""
