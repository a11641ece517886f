"""The `spacy-sadp` command, one file a subcommand. spaCy and torch are imported only by those that parse."""
