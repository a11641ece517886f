"""The experiments of the two papers. Run them through `spacy project run`."""
