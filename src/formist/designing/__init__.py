"""Designing a crossword: choosing its blocks and its fill together."""
