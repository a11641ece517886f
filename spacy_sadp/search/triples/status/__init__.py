"""How far a text asserts what it mentions, who says it, and on what condition."""
