"""Turns and reflects a grid into strings, one for each line in each direction."""

from collections.abc import Iterator
from math import gcd
from typing import NamedTuple

from formist.grid import Place
from formist.wordfind.find.hunt import Hit, Hunt
from formist.wordfind.match import DIRECTIONS


class Line(NamedTuple):
    text: str  # a line that wraps is followed by as much of itself as a match could reach
    length: int  # in cells: no match starts past it, or is longer
    start: Place
    direction: str

    def hit(self, word: str, offset: int, hunt: Hunt) -> Hit:
        (row, column), (down, right) = self.start, DIRECTIONS[self.direction]
        height, width = hunt.grid.height, hunt.grid.width
        return Hit(
            word, (row + down * offset) % height, (column + right * offset) % width, self.direction
        )


def lines_of(hunt: Hunt) -> Iterator[Line]:
    letters = "".join(map("".join, hunt.grid.cells))
    shape = hunt.grid.height, hunt.grid.width
    for direction in hunt.directions:
        step = DIRECTIONS[direction]
        if hunt.wrap:
            for start in _loop_starts(shape, step):
                loop = _loop(letters, shape, start, step)
                yield Line(loop + loop[: hunt.longest - 1], len(loop), start, direction)
        else:
            for start in _edge_starts(shape, step):
                text = _to_the_edge(letters, shape, start, step)
                yield Line(text, len(text), start, direction)


def _edge_starts(shape: Place, step: Place) -> list[Place]:
    """The cells that have none behind them."""
    (height, width), (down, right) = shape, step
    row, column = 0 if down > 0 else height - 1, 0 if right > 0 else width - 1
    starts = [(row, c) for c in range(width if down else 0)]
    return starts + [(r, column) for r in range(height if right else 0) if not down or r != row]


def _loop_starts(shape: Place, step: Place) -> list[Place]:
    """An edge cell of each loop. A diagonal goes round until rows and columns fall into step."""
    return _edge_starts(shape, step)[: gcd(*shape) if all(step) else None]


def _to_the_edge(letters: str, shape: Place, start: Place, step: Place) -> str:
    count = min(
        side - at if move > 0 else at + 1 for side, at, move in zip(shape, start, step) if move
    )
    first, stride = start[0] * shape[1] + start[1], step[0] * shape[1] + step[1] or 1
    end = first + stride * count
    return letters[first : end if end >= 0 else None : stride]


def _loop(letters: str, shape: Place, start: Place, step: Place) -> str:
    pieces: list[str] = []
    row, column = start
    while not pieces or (row, column) != start:
        pieces.append(_to_the_edge(letters, shape, (row, column), step))
        row = (row + step[0] * len(pieces[-1])) % shape[0]
        column = (column + step[1] * len(pieces[-1])) % shape[1]
    return "".join(pieces)
