"""Mends an English graph where parsers often go wrong in a way that would give a false fact, or none."""
