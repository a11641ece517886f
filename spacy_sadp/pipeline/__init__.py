"""The spaCy components and the weights that they load."""
