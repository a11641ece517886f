"""Torch modules and decoding. Nothing here imports spaCy."""
