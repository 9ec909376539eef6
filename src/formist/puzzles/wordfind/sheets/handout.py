"""Lays a word-find out as a handout: the puzzle with its words, and the answer key."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle

from formist.base.errors import InputError
from formist.base.messages import option
from formist.printing.class_set import draw_handouts
from formist.printing.columns import Item, ItemList
from formist.printing.drawing import (
    GREY,
    INK,
    THINNEST,
    Circle,
    Frame,
    Segment,
    Shape,
    Text,
    at_most,
)
from formist.printing.font import Font, printable
from formist.printing.grids import reads_leftward
from formist.printing.handout import Handout, ScalableGrid, key_pages, letters_cell
from formist.printing.labels import Labels, labels_in
from formist.printing.options import SheetOptions
from formist.printing.rendering import render
from formist.puzzles.wordfind.files.text import answers_of, prompts_of
from formist.puzzles.wordfind.lettering import Lettering
from formist.puzzles.wordfind.match import DIRECTIONS, Match
from formist.puzzles.wordfind.placement import Placement
from formist.puzzles.wordfind.puzzle import WordFind
from formist.text.cells import Place, show_cell
from formist.text.grid import Grid
from formist.text.letters import length_of

MAX_SIDE = 60  # On A4, a larger grid has no room for the smallest type.
MAX_WORDS = 5_000
MAX_MATCHES = 50_000
MAX_TITLE = 300

BAND = 0.74  # the width of a mark, in cells
OVERRUN = 0.55  # how far a wrapped mark goes on past the middle of its last cell
BAND_OPACITY = 0.55
# These colours are light enough to read black letters through, and dark enough to photocopy.
BAND_COLOURS = ("#f5a623", "#5aaef0", "#62c46e", "#f283ad", "#ab93ee", "#3fc4c0", "#f58a6c")
BAND_GREY = "#e2e2e2"


Mark = Match | Placement  # a word to mark in the grid


def draw_word_finds(suffix: str, puzzles: Sequence[WordFind], sheet: SheetOptions) -> bytes:
    handouts = [handout_of(puzzle, sheet) for puzzle in puzzles]
    return draw_handouts(suffix, handouts, sheet, keys=sheet.has_keys(suffix))


def draw_matches(suffix: str, grid: Grid, matches: Iterable[Match], sheet: SheetOptions) -> bytes:
    handout = _handout(grid, matches, "", sheet.face)
    return render(suffix, key_pages(handout._replace(labels=Labels(key="")), sheet))


def handout_of(puzzle: WordFind, sheet: SheetOptions, in_grey: bool = False) -> Handout:
    """A key `in_grey` has no colour and no transparency, which a book's printer may refuse."""
    labels = labels_in(puzzle.language)
    grid = shown_grid(puzzle, sheet)
    prompts = at_most(MAX_WORDS, prompts_of(puzzle), "words", "use fewer")
    items = [Item(printable(prompt)) for prompt in prompts]
    message = [f"“{puzzle.message}”"] if puzzle.message else []
    return _handout(grid, puzzle.placements, puzzle.title, sheet.face, in_grey)._replace(
        labels=labels,
        blanks=puzzle._blanks,
        notices=notices_of(puzzle),
        item_lists=[ItemList(items, ticked=True, is_prose=bool(puzzle.clues))],
        answers=[Item(printable(answer)) for answer in answers_of(puzzle) + message],
    )


def shown_grid(puzzle: WordFind, sheet: SheetOptions) -> Grid:
    if not sheet.lower_case:
        return puzzle.grid
    # Unicode lowers İ to an i with a second dot, which is not drawn.
    lower = Lettering(puzzle.language).lower
    rows = ((lower(cell).replace("i\u0307", "i") for cell in row) for row in puzzle.grid.cells)
    return Grid(tuple(map(tuple, rows)))


def notices_of(puzzle: WordFind) -> list[str]:
    """What a solver must be told of its rules."""
    labels = labels_in(puzzle.language)
    notices = {
        labels.secrets.format(len(puzzle.secrets)): puzzle.secrets,
        labels.wrap: puzzle.wrap,
        labels.message: puzzle.message,
    }
    return [notice for notice, applies in notices.items() if applies]


def _handout(
    grid: Grid, matches: Iterable[Mark], title: str, font: Font, in_grey: bool = False
) -> Handout:
    """The grid is never mirrored, since its directions are points of the compass."""
    _require_printable(grid, title)
    advice = "look for fewer words, or raise " + option("min_length")
    marks = at_most(MAX_MATCHES, matches, "matches", advice)
    found = {(row, column) for mark in marks for row, column in mark.cells}

    def letters(frame: Frame) -> Iterator[Shape]:
        yield from _outline(grid, frame)
        yield from (_letter(grid, place, frame, font, INK) for place in grid.places())

    def marked_letters(frame: Frame) -> Iterator[Shape]:
        yield from _outline(grid, frame)
        yield from (_grey_marks if in_grey else _marks)(marks, frame)
        for place in grid.places():
            yield _letter(grid, place, frame, font, INK if place in found else GREY)

    cell = letters_cell((show_cell(grid[place]) for place in grid.places()), font)
    puzzle, key = (
        ScalableGrid(grid.height, grid.width, x, cell) for x in (letters, marked_letters)
    )
    return Handout(printable(title), Labels(), reads_leftward(grid), puzzle, key)


def _require_printable(grid: Grid, title: str) -> None:
    if max(grid.height, grid.width) > MAX_SIDE:
        raise InputError(
            f"a grid of {grid.height}x{grid.width} is too large to print legibly: "
            f"the limit is {MAX_SIDE} cells a side; write it as text or JSON"
        )
    if length_of(title) > MAX_TITLE:
        raise InputError(f"the title is too long to print: the limit is {MAX_TITLE} characters")


def _letter(grid: Grid, place: Place, frame: Frame, font: Font, colour: str) -> Text:
    text = frame.letter(*place, show_cell(grid[place]), font, colour)
    # Small letters sit low on a capital's baseline.
    return text._replace(y=text.y - 0.08 * text.size) if text.text.islower() else text


def _outline(grid: Grid, frame: Frame) -> Iterator[Segment]:
    """The edge of the grid, or of the shape that its blocks leave."""
    inside, corner = set(grid.places()), frame.corner
    for row, column in grid.places():
        for side in (0, 1):
            if (row + 2 * side - 1, column) not in inside:
                yield Segment(*corner(row + side, column), *corner(row + side, column + 1))
            if (row, column + 2 * side - 1) not in inside:
                yield Segment(*corner(row, column + side), *corner(row + 1, column + side))


def _marks(marks: Sequence[Mark], frame: Frame) -> Iterator[Shape]:
    """A band along each match, and a ring on its first letter, which shows how it reads."""
    width = BAND * frame.cell
    for mark, colour in zip(marks, cycle(BAND_COLOURS)):
        if len(mark.cells) == 1:  # viewers differ on whether a line of no length shows
            yield Circle(*frame.centre(*mark.cells[0]), width / 2, colour, None)
        else:
            for ends in _pieces(mark, frame):
                yield Segment(*ends, colour, width, BAND_OPACITY)
    for first in dict.fromkeys(tuple(mark.cells[0]) for mark in marks):
        yield Circle(*frame.centre(*first), width * 0.55, None, INK, max(frame.cell / 45, THINNEST))


def _grey_marks(marks: Sequence[Mark], frame: Frame) -> Iterator[Shape]:
    """A grey band with a black edge. The shorter of two lies on top, so that both show."""
    width = BAND * frame.cell
    for mark in sorted(marks, key=lambda mark: -len(mark.cells)):
        if len(mark.cells) == 1:
            yield Circle(*frame.centre(*mark.cells[0]), width / 2, BAND_GREY, INK, THINNEST)
            continue
        for ends in _pieces(mark, frame):
            yield Segment(*ends, INK, width + 2 * THINNEST)
            yield Segment(*ends, BAND_GREY, width)


def _pieces(mark: Mark, frame: Frame) -> Iterator[tuple[float, float, float, float]]:
    """The ends of a match's straight pieces. Where it wraps, they run off the edge."""
    down, right = DIRECTIONS[mark.direction]
    start = frame.centre(*mark.cells[0])
    for (row, column), (next_row, next_column) in zip(mark.cells, mark.cells[1:]):
        if (next_row, next_column) != (row + down, column + right):
            yield *start, *frame.centre(row + down * OVERRUN, column + right * OVERRUN)
            start = frame.centre(next_row - down * OVERRUN, next_column - right * OVERRUN)
    yield *start, *frame.centre(*mark.cells[-1])
