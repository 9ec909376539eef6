"""Lays a word-find out on pages: the puzzle with its words, and the answer key."""

from collections.abc import Callable, Iterable, Iterator, Sequence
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
from formist.formats.puzzles.wordfind_text import answers_of, prompts_of
from formist.grid import Grid, Place, show_cell
from formist.languages import language_named
from formist.letters import length_of
from formist.message import option
from formist.wordfind.lettering import Lettering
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
        suffix,
        puzzle.grid,
        puzzle.placements,
        prompts_of(puzzle),
        title=puzzle.title,
        answers=answers_of(puzzle),
        language=puzzle.language,
        **settings,
    )


def draw_matches(suffix: str, matches: "Matches", **settings: Any) -> bytes:
    return draw_solution(suffix, matches.grid, list(matches), **settings)


def puzzle_page(puzzle: "WordFind") -> Page:
    """The first page of the puzzle's sheet, without the line for a name."""
    _require_printable(puzzle.grid, puzzle.title)
    words, title = _listed(prompts_of(puzzle)), printable(puzzle.title)
    return _puzzle_pages(puzzle.grid, words, title, "", "a4", load_font())[0]


def matches_page(matches: "Matches") -> Page:
    _require_printable(matches.grid, "")
    return _key_pages(matches.grid, matches, [], "", "", "a4", load_font())[0]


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
    answers: Iterable[str] = (),
    language: str | None = None,
) -> bytes:
    """The title, the grid and the words. A PDF has the answer key too, on a page of its own.

    If `words` are clues, `answers` are listed on the key.
    """
    _require_printable(grid, title)
    title, face, labels = printable(title), load_font(font), language_named(language)
    shown = _lowered(grid, Lettering(language)) if lower_case else grid
    pages = _puzzle_pages(shown, _listed(words), title, labels.name_label, paper, face)
    if suffix == ".pdf":
        pages += _key_pages(shown, matches, _listed(answers), title, labels.key_label, paper, face)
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
    return render(suffix, _key_pages(grid, matches, [], title, "", paper, load_font(font)), title)


def _require_printable(grid: Grid, title: str) -> None:
    if max(grid.height, grid.width) > MAX_SIDE:
        raise InputError(
            f"a grid of {grid.height}x{grid.width} is too large to print legibly: "
            f"the limit is {MAX_SIDE} cells a side; write it as text or JSON"
        )
    if length_of(title) > MAX_TITLE:
        raise InputError(f"the title is too long to print: the limit is {MAX_TITLE} characters")


def _listed(words: Iterable[str]) -> list[str]:
    return [printable(word) for word in at_most(MAX_WORDS, words, "words", "use fewer")]


def _lowered(grid: Grid, lettering: Lettering) -> Grid:
    """Unicode lowers İ to an i with a second dot, which is not drawn."""
    rows = ((lettering.lower(cell).replace("i\u0307", "i") for cell in row) for row in grid.cells)
    return Grid(tuple(map(tuple, rows)))


def _puzzle_pages(
    grid: Grid, words: list[str], title: str, label: str, paper: str, font: Font
) -> list[Page]:
    def letters(frame: Frame) -> Iterator[Shape]:
        return (_letter(grid, place, frame, font, INK) for place in grid.places())

    page = blank_page(paper)
    top = _add_title(page, title, font, _add_name_line(page, label, font) if label else MARGIN)
    return _add_grid_and_words(page, top, grid, letters, words, font)


def _key_pages(
    grid: Grid,
    matches: Iterable[Marked],
    answers: list[str],
    title: str,
    label: str,
    paper: str,
    font: Font,
) -> list[Page]:
    advice = "look for fewer words, or raise " + option("min_length")
    marks = at_most(MAX_MATCHES, matches, "matches", advice)
    found = {(row, column) for mark in marks for row, column in mark.cells}

    def marked_letters(frame: Frame) -> Iterator[Shape]:
        yield from _marks(marks, frame)
        for place in grid.places():
            yield _letter(grid, place, frame, font, INK if place in found else GREY)

    page = blank_page(paper)
    top = _add_title(page, title, font, _add_label(page, label, font) if label else MARGIN)
    return _add_grid_and_words(page, top, grid, marked_letters, answers, font)


def _add_grid_and_words(
    page: Page,
    top: float,
    grid: Grid,
    contents: Callable[[Frame], Iterable[Shape]],
    words: list[str],
    font: Font,
) -> list[Page]:
    """Add a grid with the words under it. Return the page, and any that the words flow on to."""
    cell, columns = _share_page(grid, words, font, page, top)
    frame = Frame((page.width - grid.width * cell) / 2, top, cell)
    page.shapes += _outline(grid, frame)
    page.shapes += contents(frame)
    pages, top, lines = [page], top + grid.height * cell + GAP, columns.lines
    while True:
        room = max(0, int((pages[-1].bottom - top) / (columns.size * ROW) + 1e-6)) * columns.across
        pages[-1].shapes += _word_list(columns._replace(lines=lines[:room]), page.width / 2, top)
        if not (lines := lines[room:]):
            return pages
        pages.append(Page(page.width, page.height))
        top = MARGIN


def _label_font(label: str, font: Font) -> Font:
    """The built-in font if it will do, because the user's font may have no Latin letters."""
    return font if load_font().lacking(label) else load_font()


def _add_label(page: Page, label: str, font: Font) -> float:
    """Add a label, and return the y just below it."""
    face = _label_font(label, font)
    page.shapes.append(Text(MARGIN, MARGIN + LABEL_SIZE, label, face, LABEL_SIZE))
    return MARGIN + LABEL_SIZE + GAP


def _add_name_line(page: Page, label: str, font: Font) -> float:
    y, indent = MARGIN + LABEL_SIZE + 1, max(3.5, _label_font(label, font).width(label, 1) + 0.5)
    page.shapes.append(Segment(MARGIN + indent * LABEL_SIZE, y, page.width / 2, y, GREY, 0.5))
    return _add_label(page, label, font)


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
        cell = _largest_cell(grid, page, page.bottom - top - (GAP + columns.height if words else 0))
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
