"""The weights of xx_base. spacy_sadp finds this folder through the entry point in pyproject.toml."""
