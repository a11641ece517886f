"""Triples as open information extraction gives them: three strings of the text's own words."""
