"""Reads and writes a crossword's grid as plain text, without its clues."""

from formist.crossword.document import Crossword
from formist.formats.puzzles.grid_text import parse_grid


def parse(text: str, name: str) -> Crossword:
    return Crossword(parse_grid(text, name))


def dump(crossword: Crossword) -> str:
    return f"{crossword.grid}\n"
