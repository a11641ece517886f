"""A BERT-like encoder in int8, for parsing on a CPU."""
