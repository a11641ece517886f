"""Enhanced Universal Dependencies for spaCy."""
