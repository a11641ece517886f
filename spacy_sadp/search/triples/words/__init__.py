"""The word lists that the rules consult."""
