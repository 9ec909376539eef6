"""Reads and writes a crossword's grid as plain text, without its clues."""

from formist import limits
from formist.crossword.document import Crossword
from formist.errors import warn
from formist.formats.puzzles.grid_text import parse_grid

_BESIDE_THE_GRID = ("title", "author", "copyright", "notes", "clues", "circles", "rebus")


def parse(
    text: str, name: str, fold_accents: bool = False, language: str | None = None
) -> Crossword:
    return Crossword(parse_grid(text, name, fold_accents, language, limits.FILL_SIDE))


def dump(crossword: Crossword) -> str:
    if lost := [part for part in _BESIDE_THE_GRID if getattr(crossword, part)]:
        warn(f"a text file holds only the grid, so it lacks the {', '.join(lost)}; .ipuz has all")
    return f"{crossword.grid}\n"
