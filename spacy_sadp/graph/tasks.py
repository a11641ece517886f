"""What a parser can be trained to give."""

# An enhanced graph reaches every word, and comes with a basic tree. A semantic graph need do neither.
TASKS = ENHANCED, TREE, SEMANTIC = ("enhanced", "tree", "semantic")
