"""Word-find puzzles: finding words in a grid, and hiding them in one."""
