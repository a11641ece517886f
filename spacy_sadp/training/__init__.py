"""Training from CoNLL-U treebanks."""
