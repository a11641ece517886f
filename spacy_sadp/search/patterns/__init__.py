"""Semgrex and DependencyMatcher patterns. Semgrex runs on CoNLL-U without importing spaCy."""
