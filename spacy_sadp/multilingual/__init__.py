"""Training one model for many languages."""
