"""Lays a word-find out on pages: the puzzle with its words, and the answer key."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from math import ceil
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from formist.errors import InputError
from formist.formats.files import FilePath
from formist.formats.print.drawing import (
    CAPITAL,
    GREY,
    INK,
    LEADING,
    MARGIN,
    Box,
    Circle,
    Frame,
    Page,
    Segment,
    Shape,
    Text,
    at_most,
    blank_page,
    render,
    wrap,
)
from formist.formats.print.font import Font, load_font, printable
from formist.grid import Grid, Place, show_cell
from formist.message import option
from formist.wordfind.match import DIRECTIONS

if TYPE_CHECKING:
    from formist.wordfind.find.finder import Matches
    from formist.wordfind.hide.puzzle import WordFind

MAX_SIDE = 60  # At this size the letters are about 5 points high.
MAX_WORDS = 5_000
MAX_MATCHES = 50_000
MAX_TITLE = 300

LARGEST_CELL = 42.0
COMFORTABLE_CELL = 20.0  # a grid shrinks this far, and no further, to make room for its words
TITLE_SIZES = (26, 22, 18, 15, 12)
WORD_SIZES = (13, 12, 11, 10)
LABEL_SIZE = 11
GAP = 26.0
MAX_COLUMNS = 5
ROW = 1.6  # in font sizes, as are the next two
TICK_BOX = 1.4
GUTTER = 1.6
BAND = 0.74  # the width of a mark, in cells
OVERRUN = 0.55  # how far a wrapped mark goes on past the middle of its last cell
BAND_OPACITY = 0.55
# These colours are light enough to read black letters through, and dark enough to photocopy.
BAND_COLOURS = ("#f5a623", "#5aaef0", "#62c46e", "#f283ad", "#ab93ee", "#3fc4c0", "#f58a6c")


class Marked(Protocol):
    """A word to mark in the grid: a match that was found, or a placement that was hidden."""

    @property
    def cells(self) -> Sequence[Place]: ...
    @property
    def direction(self) -> str: ...


class Columns(NamedTuple):
    """A word list, measured. Each line has its text, and whether a word starts on it."""

    lines: list[tuple[str, bool]]
    font: Font
    size: float
    pitch: float
    across: int

    @property
    def height(self) -> float:
        return ceil(len(self.lines) / self.across) * self.size * ROW


def draw_word_find(suffix: str, puzzle: "WordFind", **settings: Any) -> bytes:
    return draw_puzzle(
        suffix, puzzle.grid, puzzle.placements, puzzle.words, title=puzzle.title, **settings
    )


def draw_matches(suffix: str, matches: "Matches", **settings: Any) -> bytes:
    return draw_solution(suffix, matches.grid, list(matches), **settings)


def draw_puzzle(
    suffix: str,
    grid: Grid,
    matches: Iterable[Marked],
    words: Iterable[str],
    *,
    title: str = "",
    paper: str = "a4",
    lower_case: bool = False,
    font: FilePath | None = None,
) -> bytes:
    """The title, the grid and the words. A PDF has the answer key too, on a page of its own."""
    _require_printable(grid, title)
    title, face = printable(title), load_font(font)
    listed = [printable(word) for word in at_most(MAX_WORDS, words, "words", "use fewer")]
    shown = _lowered(grid) if lower_case else grid
    pages = _puzzle_pages(shown, listed, title, paper, face)
    if suffix == ".pdf":
        pages.append(_key_page(shown, matches, title, "Answer key", paper, face))
    return render(suffix, pages, title)


def draw_solution(
    suffix: str,
    grid: Grid,
    matches: Iterable[Marked],
    *,
    title: str = "",
    paper: str = "a4",
    font: FilePath | None = None,
) -> bytes:
    """The grid with its matches marked."""
    _require_printable(grid, title)
    title = printable(title)
    return render(suffix, [_key_page(grid, matches, title, "", paper, load_font(font))], title)


def _require_printable(grid: Grid, title: str) -> None:
    if max(grid.height, grid.width) > MAX_SIDE:
        raise InputError(
            f"a grid of {grid.height}x{grid.width} is too large to print legibly: "
            f"the limit is {MAX_SIDE} cells a side; write it as text or JSON"
        )
    if len(title) > MAX_TITLE:
        raise InputError(f"the title is too long to print: the limit is {MAX_TITLE} characters")


def _lowered(grid: Grid) -> Grid:
    """Lower each letter on its own, or Σ would become ς at a row's end, and İ two characters."""
    return Grid(
        tuple(tuple("".join(x.lower()[0] for x in cell) for cell in row) for row in grid.cells)
    )


def _puzzle_pages(grid: Grid, words: list[str], title: str, paper: str, font: Font) -> list[Page]:
    page = blank_page(paper)
    top = _add_title(page, title, font, _add_name_line(page))
    cell, columns = _share_page(grid, words, font, page, top)
    frame = Frame((page.width - grid.width * cell) / 2, top, cell)
    page.shapes += _outline(grid, frame)
    page.shapes += (_letter(grid, place, frame, font, INK) for place in grid.places())
    pages, top, lines = [page], top + grid.height * cell + GAP, columns.lines
    while True:
        room = max(0, int((pages[-1].bottom - top) / (columns.size * ROW) + 1e-6)) * columns.across
        pages[-1].shapes += _word_list(columns._replace(lines=lines[:room]), page.width / 2, top)
        if not (lines := lines[room:]):
            return pages
        pages.append(blank_page(paper))
        top = MARGIN


def _key_page(
    grid: Grid, matches: Iterable[Marked], title: str, label: str, paper: str, font: Font
) -> Page:
    advice = "look for fewer words, or raise " + option("min_length")
    marks = at_most(MAX_MATCHES, matches, "matches", advice)
    page = blank_page(paper)
    top = _add_title(page, title, font, _add_label(page, label) if label else MARGIN)
    cell = _largest_cell(grid, page, page.bottom - top)
    frame = Frame((page.width - grid.width * cell) / 2, top, cell)
    page.shapes += _outline(grid, frame)
    page.shapes += _marks(marks, frame)
    found = {(row, column) for mark in marks for row, column in mark.cells}
    page.shapes += (
        _letter(grid, p, frame, font, INK if p in found else GREY) for p in grid.places()
    )
    return page


def _add_label(page: Page, label: str) -> float:
    """Add a label, and return the y just below it.

    It is in the built-in font, because the user's font may have no Latin letters.
    """
    page.shapes.append(Text(MARGIN, MARGIN + LABEL_SIZE, label, load_font(), LABEL_SIZE))
    return MARGIN + LABEL_SIZE + GAP


def _add_name_line(page: Page) -> float:
    y = MARGIN + LABEL_SIZE + 1
    page.shapes.append(Segment(MARGIN + 3.5 * LABEL_SIZE, y, page.width / 2, y, GREY, 0.5))
    return _add_label(page, "Name")


def _add_title(page: Page, title: str, font: Font, top: float) -> float:
    """Add the title in the largest size that fits two lines, and return the y just below it."""
    for size in TITLE_SIZES:
        lines = list(wrap(title, font, size, page.span))
        if len(lines) <= 2:
            break
    baselines = [top + size * (CAPITAL + LEADING * number) for number in range(len(lines))]
    page.shapes += (Text(page.width / 2, y, x, font, size, True) for x, y in zip(lines, baselines))
    return baselines[-1] + GAP if lines else top


def _largest_cell(grid: Grid, page: Page, height: float) -> float:
    return min(LARGEST_CELL, page.span / grid.width, height / grid.height)


def _share_page(
    grid: Grid, words: list[str], font: Font, page: Page, top: float
) -> tuple[float, Columns]:
    """The cell size and the columns that put everything on one page, if that stays easy to read."""
    largest = _largest_cell(grid, page, page.bottom - top)
    for size in WORD_SIZES:
        columns = _columns(words, font, size, page.span)
        cell = _largest_cell(grid, page, page.bottom - top - GAP - columns.height)
        if cell >= min(largest, COMFORTABLE_CELL):
            return cell, columns
    return largest, columns


def _columns(words: list[str], font: Font, size: float, span: float) -> Columns:
    room, gutter = span - TICK_BOX * size, GUTTER * size
    lines = [(x, n == 0) for word in words for n, x in enumerate(wrap(word, font, size, room))]
    pitch = max((font.width(x, size) for x, _ in lines), default=0) + TICK_BOX * size + gutter
    across = max(1, min(MAX_COLUMNS, int((span + gutter) / pitch)))
    return Columns(lines, font, size, pitch, across)


def _word_list(columns: Columns, middle: float, top: float) -> Iterator[Shape]:
    """Even columns, read downward, with a box to tick before each word."""
    lines, font, size, pitch, across = columns
    rows, box = max(1, ceil(len(lines) / across)), size * CAPITAL
    left = middle - (ceil(len(lines) / rows) * pitch - GUTTER * size) / 2
    for number, (text, starts) in enumerate(lines):
        x, y = left + number // rows * pitch, top + number % rows * size * ROW
        if starts:
            yield Box(x, y, box, box, None, GREY, 0.6)
        yield Text(x + TICK_BOX * size, y + box, text, font, size)


def _letter(grid: Grid, place: Place, frame: Frame, font: Font, colour: str) -> Text:
    text = frame.letter(*place, show_cell(grid[place]), font, colour)
    # Small letters sit low on a capital's baseline.
    return text._replace(y=text.y - 0.08 * text.size) if text.text.islower() else text


def _outline(grid: Grid, frame: Frame) -> Iterator[Segment]:
    """The edge of the grid, or of the shape that its blocks leave."""
    inside = set(grid.places())
    for row, column in grid.places():
        for side in (0, 1):
            if (row + 2 * side - 1, column) not in inside:
                yield Segment(
                    *frame.corner(row + side, column), *frame.corner(row + side, column + 1)
                )
            if (row, column + 2 * side - 1) not in inside:
                yield Segment(
                    *frame.corner(row, column + side), *frame.corner(row + 1, column + side)
                )


def _marks(marks: Sequence[Marked], frame: Frame) -> Iterator[Shape]:
    """A band along each match, and a ring on its first letter, which shows how it reads."""
    width = BAND * frame.cell
    for mark, colour in zip(marks, cycle(BAND_COLOURS)):
        if len(mark.cells) == 1:  # viewers differ on whether a line of no length shows
            yield Circle(*frame.centre(*mark.cells[0]), width / 2, colour, None)
        else:
            for start, end in _pieces(mark):
                yield Segment(
                    *frame.centre(*start), *frame.centre(*end), colour, width, BAND_OPACITY
                )
    for first in dict.fromkeys(tuple(mark.cells[0]) for mark in marks):
        yield Circle(*frame.centre(*first), width * 0.55, None, INK, frame.cell / 45)


def _pieces(mark: Marked) -> Iterator[tuple[tuple[float, float], tuple[float, float]]]:
    """The ends of a match's straight pieces. Where it wraps, they run off the edge."""
    down, right = DIRECTIONS[mark.direction]
    start: tuple[float, float] = mark.cells[0]
    for (row, column), (next_row, next_column) in zip(mark.cells, mark.cells[1:]):
        if (next_row, next_column) != (row + down, column + right):
            yield start, (row + down * OVERRUN, column + right * OVERRUN)
            start = next_row - down * OVERRUN, next_column - right * OVERRUN
    yield start, mark.cells[-1]
