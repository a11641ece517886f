"""The graph on a Doc: how it is stored, and how it is seen."""
