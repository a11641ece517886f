"""English on UD conventions: words, multi-word tokens and noun chunks."""
