"""Corpora in shards: how they are cut, read and stored, and the Ray actors that work on them."""
