"""Writes a word-find as plain text."""

from formist.grid import BLOCK
from formist.wordfind.hide.puzzle import WordFind


def as_text(puzzle: WordFind, lower_case: bool = False) -> str:
    """The title, the grid and the words, with a blank line between them."""
    rows = (" ".join(row).replace(BLOCK, " ").rstrip() for row in _cells(puzzle, lower_case))
    parts = [puzzle.title, "\n".join(rows), "\n".join(puzzle.words)]
    return "\n\n".join(filter(None, parts)) + "\n"


def as_line(puzzle: WordFind, lower_case: bool = False) -> str:
    """The grid alone on one line, with a space between its rows."""
    return " ".join(map("".join, _cells(puzzle, lower_case))) + "\n"


def _cells(puzzle: WordFind, lower_case: bool) -> list[list[str]]:
    return [[cell.lower() if lower_case else cell for cell in row] for row in puzzle.grid.cells]
