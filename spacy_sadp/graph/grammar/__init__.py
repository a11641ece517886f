"""What a treebank allows: which tags go together, which trees are valid, and which edges a tree leads to."""
