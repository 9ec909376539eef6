"""Puts handouts in one file: the puzzles, then their keys, four to a page where legible."""

from collections.abc import Sequence
from itertools import product

from formist.base.effort import keep_time
from formist.printing.columns import run_in
from formist.printing.drawing import (
    CAPITAL,
    LEADING,
    MARGIN,
    SMALLEST_TYPE,
    Frame,
    Page,
    Shape,
    Text,
    moved,
    wrap,
)
from formist.printing.handout import LARGEST_CELL, Handout, PageWriter, key_pages, puzzle_pages
from formist.printing.options import SheetOptions
from formist.printing.rendering import render

TILINGS = ((2, 2), (2, 1), (1, 2))  # These are rows and columns of keys, from the most wanted.
SMALLEST_CELL = 9.0  # In a smaller one, the band around a word would run through its letters.
HEADING_SIZE = 10
GAP = 14.0


def draw_handouts(
    suffix: str, handouts: Sequence[Handout], sheet: SheetOptions, keys: bool
) -> bytes:
    """Several copies are numbered, and their keys share pages."""
    first = handouts[0]
    if len(handouts) == 1:
        pages = puzzle_pages(first, sheet, named=True)
        return render(suffix, pages + (key_pages(first, sheet) if keys else []), first.title)
    pages = []
    for number, handout in enumerate(handouts, 1):
        keep_time()
        pages += puzzle_pages(handout, sheet, named=True, corner=f"#{number}")
    pages += tiled_keys(handouts, sheet, numbered=True) if keys else []
    return render(suffix, pages, first.title)


def tiled_keys(
    handouts: Sequence[Handout], sheet: SheetOptions, numbered: bool = False
) -> list[Page]:
    """Each key is headed by its title. One that is too large to share a page has its own.

    There its number is in the corner, since a longer title might leave the grid no room.
    """
    numbers = [f"#{at + 1}" * numbered for at in range(len(handouts))]
    headed = [x._replace(title=f"{n} {x.title}".strip()) for n, x in zip(numbers, handouts)]
    pages: list[Page] = []
    start = 0
    while start < len(handouts):
        keep_time()
        for rows, columns in TILINGS:
            some = headed[start : start + rows * columns]
            if page := _tiled(some, sheet, (rows, columns)):
                pages.append(page)
                break
        else:
            some = [handouts[start]]
            pages += key_pages(some[0], sheet, numbers[start])
        start += len(some)
    return pages


def _tiled(
    handouts: Sequence[Handout], sheet: SheetOptions, tiling: tuple[int, int]
) -> Page | None:
    """A page with so many rows and columns of keys, if each of these is legible on it."""
    first, (rows, columns) = handouts[0], tiling
    writer = PageWriter(sheet, first.leftward)
    writer.label(first.labels.key)
    width = (writer.page.span + GAP) / columns - GAP
    height = (writer.page.bottom - writer.top + GAP) / rows - GAP
    tiles = [tile for handout in handouts if (tile := _tile(handout, sheet, width, height))]
    if len(tiles) < len(handouts):
        return None
    places = product(range(rows), range(columns)[:: -1 if first.leftward else 1])
    for handout, (heading, frame, answers), (row, column) in zip(handouts, tiles, places):
        left, top = MARGIN + column * (width + GAP), writer.top + row * (height + GAP)
        frame = frame._replace(left=left + frame.left, top=top + frame.top)
        writer.page.shapes += (moved(shape, left, top) for shape in heading)
        writer.page.shapes += handout.key.draw(frame)
        writer.page.shapes += (moved(shape, left, top) for shape in answers)
    return writer.page


def _tile(
    handout: Handout, sheet: SheetOptions, width: float, height: float
) -> tuple[list[Shape], Frame, list[Shape]] | None:
    """A key's heading, frame and answers, placed from its own corner, if they fit."""

    def lines(text: str, size: float) -> tuple[list[Shape], float]:
        size = max(size, sheet.least_size)
        texts: list[Shape] = [
            Text(width / 2, size * (CAPITAL + LEADING * row), line, sheet.face, size, True)
            for row, line in enumerate(wrap(text, sheet.face, size, width))
        ]
        return texts, size * LEADING * len(texts) + GAP / 3

    grid = handout.key
    heading, above = lines(handout.title, HEADING_SIZE)
    listed = (f"{x.heading} {x.text}".lstrip() for x in handout.answers)
    answers, below = lines(run_in(listed), SMALLEST_TYPE)
    cell = min(LARGEST_CELL, width / grid.width, (height - above - below) / grid.height)
    if cell < (grid.large_cell if sheet.large_print else max(SMALLEST_CELL, grid.small_cell)):
        return None
    frame = Frame((width - grid.width * cell) / 2, above, cell, sheet.least_size)
    under = above + grid.height * cell + GAP / 3
    return heading, frame, [moved(shape, 0, under) for shape in answers]
