"""The weights of en_large. spacy_sadp finds this folder through the entry point in pyproject.toml."""
