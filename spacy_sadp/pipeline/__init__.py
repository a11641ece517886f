"""The spaCy side of a parser: its component and factories, tensors from Docs, and results onto Docs."""
