"""Draws a crossword's grid, blank or filled."""

from collections.abc import Iterator, Mapping
from itertools import product

from formist.printing.drawing import (
    CAPITAL,
    GREY,
    INK,
    SMALLEST_TYPE,
    THINNEST,
    Box,
    Circle,
    Frame,
    Segment,
    Shape,
    Text,
)
from formist.printing.font import Font, load_font, printable
from formist.printing.grids import ruled_lines
from formist.puzzles.crossword.document import Crossword
from formist.text.cells import BLOCK, Place
from formist.text.grid import Grid
from formist.text.styled import Run

NUMBER = 0.27  # a number's font size, in cells
CROWDED_NUMBER = 0.45  # the most that it may grow to, so as to stay legible
SHARED_CELL = 18.0  # A cell of this size has room for both a number and a letter.
BAR = 0.085  # a bar's thickness, in cells
BLOCK_COLOUR = "#222222"
HOLE_COLOUR = "#b8b8b8"
DARKEST_SHADE = 170  # out of 255; a darker one is lightened, so that letters and pencil show on it


def blank_grid(
    crossword: Crossword, frame: Frame, font: Font, free_form: bool = False
) -> Iterator[Shape]:
    """The grid that a solver gets, with any given letters."""
    yield from _cells(crossword, frame, free_form, numbered=True)
    yield from _letters(crossword.given_texts(), frame, font, numbered=True)


def _cells(crossword: Crossword, frame: Frame, free_form: bool, numbered: bool) -> Iterator[Shape]:
    """A free-form grid shows only the blocks that it encloses, which would look like cells."""
    grid, cell = crossword.grid, frame.cell
    outside = _outside(grid) if free_form else ()
    for place in product(range(grid.height), range(grid.width)):
        if grid[place] == BLOCK and place not in outside:
            colour = HOLE_COLOUR if free_form else BLOCK_COLOUR
            yield Box(*frame.corner(*place), cell, cell, colour, None)
        elif place in crossword.shading:
            yield Box(*frame.corner(*place), cell, cell, _shade(crossword, place), None)
        if place in crossword.circles and grid[place] != BLOCK:
            yield Circle(*frame.centre(*place), cell * 0.48, None, GREY, THINNEST)
    if numbered:
        yield from _numbers(crossword, frame)
    yield from _lines(grid, frame, free_form)


def filled_grid(
    crossword: Crossword,
    texts: Mapping[Place, str],
    frame: Frame,
    font: Font,
    free_form: bool = False,
) -> Iterator[Shape]:
    """The numbers are left out of a cell that has no room for both them and a letter."""
    numbered = not frame.least_size and frame.cell >= SHARED_CELL
    yield from _cells(crossword, frame, free_form, numbered)
    given = {place: text for place, text in texts.items() if place in crossword.given}
    yield from _letters({p: x for p, x in texts.items() if p not in given}, frame, font, numbered)
    for letter in _letters(given, frame, font, numbered):
        yield letter._replace(runs=(Run(letter.text, frozenset({"b"})),))


def _letters(
    texts: Mapping[Place, str], frame: Frame, font: Font, numbered: bool
) -> Iterator[Text]:
    for (row, column), text in texts.items():
        # The letters are smaller and lower than usual, to keep clear of the numbers.
        down = 0.32 if frame.least_size else 0.2
        corner = frame.corner(row + down, column + 0.1)
        inner = Frame(*corner, frame.cell * 0.8, frame.least_size)
        if text and numbered:
            yield inner.letter(0, 0, printable(text), font)
        elif text:
            yield frame.letter(row, column, printable(text), font)


def _shade(crossword: Crossword, place: Place) -> str:
    red, green, blue = parts = bytes.fromhex(crossword.shading.get(place, "#ffffff")[1:])
    lightness = 0.3 * red + 0.59 * green + 0.11 * blue
    white = (DARKEST_SHADE - lightness) / (255 - lightness) if lightness < DARKEST_SHADE else 0
    return "#" + bytes(round(x + (255 - x) * white) for x in parts).hex()


def _outside(grid: Grid) -> set[Place]:
    """The places that cells do not enclose."""
    unused = set(product(range(-1, grid.height + 1), range(-1, grid.width + 1)))
    unused -= set(grid.places())
    reached, waiting = set(), [(-1, -1)]
    while waiting:
        row, column = place = waiting.pop()
        if place in unused and place not in reached:
            reached.add(place)
            waiting += (row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)
    return reached


def _numbers(crossword: Crossword, frame: Frame) -> Iterator[Shape]:
    legible = min(SMALLEST_TYPE, frame.cell * CROWDED_NUMBER)
    font, size = load_font(), max(frame.cell * NUMBER, legible, frame.least_size)
    inset = BAR / 2 if crossword.grid.is_barred else 0  # The numbers keep clear of the bars.
    for (row, column), number in crossword.numbers.items():
        x, y = frame.corner(row + 0.06 + inset, column + 0.05 + inset)
        if (row, column) in crossword.circles:  # or the circle would strike the number through
            yield Box(
                x,
                y,
                font.width(str(number), size),
                size * 0.9,
                _shade(crossword, (row, column)),
                None,
            )
        yield Text(x, y + size * CAPITAL, str(number), font, size)


def _lines(grid: Grid, frame: Frame, free_form: bool) -> Iterator[Shape]:
    if free_form:
        for place in grid.places():
            yield Box(*frame.corner(*place), frame.cell, frame.cell, weight=THINNEST)
    else:
        yield from ruled_lines(grid, frame, INK)
    weight = max(frame.cell * BAR, 1.5)
    for row, column in sorted(grid.bars_right):
        ends = *frame.corner(row, column + 1), *frame.corner(row + 1, column + 1)
        yield Segment(*ends, INK, weight)
    for row, column in sorted(grid.bars_below):
        ends = *frame.corner(row + 1, column), *frame.corner(row + 1, column + 1)
        yield Segment(*ends, INK, weight)
