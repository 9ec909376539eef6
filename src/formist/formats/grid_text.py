"""Grids as text: a row a line."""

import re

from formist.errors import InputError
from formist.grid import Grid

_SIZE_LINE = re.compile(r"\s*(\d{1,4})\s+(\d{1,4})\s*")


def parse_grid(text: str, name: str, fold_accents: bool = False) -> Grid:
    lines = [line for line in text.splitlines() if line.strip()]
    size = _SIZE_LINE.fullmatch(lines[0]) if lines else None
    try:
        grid = Grid.parse(lines[bool(size) :], fold_accents)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    if size and (grid.height, grid.width) != (int(size[1]), int(size[2])):
        raise InputError(
            f"{name}, line 1: says {size[1]} by {size[2]}, "
            f"but the grid is {grid.height} by {grid.width}"
        )
    return grid
