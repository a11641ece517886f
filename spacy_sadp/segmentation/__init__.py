"""A tokenizer that is learned from a treebank."""
