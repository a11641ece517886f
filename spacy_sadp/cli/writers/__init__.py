"""Results as text, in each output format."""
