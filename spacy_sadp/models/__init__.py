"""A stored model: finding, reading and writing it, and what its classes mean."""
