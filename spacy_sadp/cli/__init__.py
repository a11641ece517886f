"""The `spacy-sadp` command. spaCy and torch are imported only by the subcommands that parse."""
