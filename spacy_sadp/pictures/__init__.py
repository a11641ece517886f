"""Pictures of graphs, as SVG and HTML. Only `render` and `from_docs` need spaCy."""
