"""Thinc models around the torch modules."""
