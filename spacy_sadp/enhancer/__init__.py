"""From basic trees to enhanced graphs."""
