"""Puzzles laid out on pages, as SVG or PDF."""
