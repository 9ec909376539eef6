"""The ways to pick words from a lexicon other than by a pattern."""
