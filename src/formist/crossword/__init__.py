"""Crosswords: a grid with its numbers, clues and credits."""
