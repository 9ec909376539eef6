"""Lays a puzzle out to hand to solvers: a title, a grid, and lists under it."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from formist.base.errors import InputError
from formist.base.messages import option
from formist.printing.blanks import ROW_HEIGHT, blank_rows
from formist.printing.columns import Columns, Item, ItemList, ListStyle
from formist.printing.drawing import (
    CAPITAL,
    GREY,
    LEADING,
    MARGIN,
    SMALLEST_TYPE,
    THINNEST,
    Frame,
    Page,
    Segment,
    Shape,
    Text,
    blank_page,
    mirrored,
    moved,
    wrap,
)
from formist.printing.font import Font, label_font
from formist.printing.labels import Labels
from formist.printing.options import LARGE_PRINT, SheetOptions
from formist.printing.paper import PAPERS

LARGE_CELL = 21.0
LARGEST_CELL = 42.0
COMFORTABLE_CELL = 20.0  # A grid shrinks this far, and no further, to make room for its lists.
TITLE_SIZES = (26, 22, 18, 15, 12)
LIST_SIZES = (13, 12, 11, 10)
LABEL_SIZE = 11
GAP = 22.0


class ScalableGrid(NamedTuple):
    """A grid that can be drawn at any size."""

    height: int
    width: int
    draw: Callable[[Frame], Iterable[Shape]]
    large_cell: float  # Large print needs a cell of this size.

    @property
    def small_cell(self) -> float:
        """The cell that has room for type of the smallest size."""
        return self.large_cell * SMALLEST_TYPE / LARGE_PRINT


class Handout(NamedTuple):
    """One puzzle and its key. All of its text is printable."""

    title: str
    labels: Labels
    leftward: bool  # Its solvers read from the right.
    puzzle: ScalableGrid
    key: ScalableGrid
    notices: Sequence[str] = ()
    item_lists: Sequence[ItemList] = ()
    answers: Sequence[Item] = ()  # The key lists these.
    blanks: Sequence[str] = ()  # These are the words of a message, with BLANK for each letter.


def letters_cell(letters: Iterable[str], font: Font) -> float:
    """The cell that holds any of these letters in large print."""
    widest = max((font.width(letter, LARGE_PRINT) for letter in set(letters)), default=0)
    return max(LARGE_CELL, widest + 2)


def puzzle_pages(
    handout: Handout, sheet: SheetOptions, named: bool, corner: str = ""
) -> list[Page]:
    """If `named`, the first page has a line for the solver's name, and `corner` across from it."""
    writer = PageWriter(sheet, handout.leftward)
    if named:
        writer.label(handout.labels.name, corner, ruled=True)
    writer.title(handout.title)
    writer.body(handout.puzzle, handout.notices, handout.item_lists, handout.blanks)
    writer.mark_further_pages(corner)
    return writer.pages


def key_pages(handout: Handout, sheet: SheetOptions, corner: str = "") -> list[Page]:
    writer = PageWriter(sheet, handout.leftward)
    if handout.labels.key:
        writer.label(handout.labels.key, corner)
    writer.title(handout.title)
    writer.body(handout.key, (), [ItemList(handout.answers)])
    writer.mark_further_pages(corner)
    return writer.pages


class PageWriter:
    """Fills pages from the top down. `top` is where the space left on the last one begins."""

    def __init__(self, sheet: SheetOptions, leftward: bool, margin: float = MARGIN) -> None:
        self.pages, self.top = [blank_page(sheet.paper, margin)], margin
        self._sheet, self._leftward = sheet, leftward
        self._label_size = max(LABEL_SIZE, sheet.least_size)

    @property
    def page(self) -> Page:
        return self.pages[-1]

    def add(self, shapes: Iterable[Shape]) -> None:
        """Add shapes that are laid out for reading from the left."""
        self.page.shapes += mirrored(shapes, self.page.width / 2) if self._leftward else shapes

    def turn(self) -> None:
        self.pages.append(blank_page(self._sheet.paper, self.page.margin))
        self.top = self.page.margin

    def reserve(self, height: float) -> None:
        if self.top + height > self.page.bottom:
            self.turn()

    def label(self, text: str, corner: str = "", ruled: bool = False) -> None:
        font, size, page = self._sheet.face, self._label_size, self.page
        face, y = label_font(text, font), self.top + size
        if ruled:
            start = MARGIN + max(3.5, face.width(text, 1) + 0.5) * size
            self.add([Segment(start, y + 1, MARGIN + page.span * 0.6, y + 1, GREY, THINNEST)])
        self.add([Text(MARGIN, y, text, face, size)])
        if corner:
            face = label_font(corner, font)
            self.add([Text(page.width - MARGIN, y, corner, face, size, flush_right=True)])
        self.top = y + GAP

    def mark_further_pages(self, corner: str) -> None:
        """Put text in the top margin of each page but the first, so that it is not mislaid."""
        size, face = self._label_size, label_font(corner, self._sheet.face)
        for page in self.pages[1:] if corner else ():
            x = page.margin if self._leftward else page.width - page.margin
            y = page.margin - size / 2
            page.shapes.append(Text(x, y, corner, face, size, flush_right=not self._leftward))

    def title(self, text: str) -> None:
        """It takes the largest size at which it fits two lines."""
        font = self._sheet.face
        for size in (size for size in TITLE_SIZES if size >= self._sheet.least_size):
            if len(list(wrap(text, font, size, self.page.span))) <= 2:
                break
        self.centred(text, font, size)
        self.top += (GAP - size * (LEADING - CAPITAL)) if text else 0

    def centred(self, text: str, font: Font, size: float) -> None:
        for line in wrap(text, font, size, self.page.span):
            self.reserve(size)
            self.add([Text(self.page.width / 2, self.top + size * CAPITAL, line, font, size, True)])
            self.top += size * LEADING

    def body(
        self,
        grid: ScalableGrid,
        notices: Sequence[str],
        item_lists: Sequence[ItemList],
        blanks: Sequence[str] = (),
    ) -> None:
        """Add a grid, with notices, blanks and lists under it that may flow on to further pages."""
        font, size = self._sheet.face, self._label_size
        faces = [(text, label_font(text, font)) for text in notices]
        lines = sum(len(list(wrap(text, face, size, self.page.span))) for text, face in faces)
        rows, pitch = list(blank_rows(blanks, font, size, self.page.span)), ROW_HEIGHT * size
        taken = lines and lines * size * LEADING + len(rows) * pitch + GAP / 2
        cell, lists = self._shared(grid, taken, item_lists)
        left = (self.page.width - grid.width * cell) / 2
        self.page.shapes += grid.draw(Frame(left, self.top, cell, self._sheet.least_size))
        self.top += grid.height * cell + GAP
        for text, face in faces:
            self.centred(text, face, size)
        for row in rows:
            self.reserve(pitch)
            self.top += pitch
            self.add(moved(shape, self.page.width / 2, self.top - size / 3) for shape in row)
        self.top += GAP / 2 if faces else 0
        for columns in lists:
            while columns:
                shapes, self.top = columns.take(self.page.width / 2, self.top, self.page.bottom)
                self.add(shapes)
                if columns:
                    self.turn()
            self.top += GAP / 2

    def _shared(
        self, grid: ScalableGrid, taken: float, item_lists: Sequence[ItemList]
    ) -> tuple[float, list[Columns]]:
        """The cell size and the columns that put everything on one page, if that stays legible."""
        font, page, large = self._sheet.face, self.page, self._sheet.large_print
        room = page.bottom - self.top
        largest = min(page.span / grid.width, room / grid.height)
        least = grid.large_cell if large else min(largest, COMFORTABLE_CELL)
        if largest < least:
            raise self._too_large(grid)
        largest = min(largest, max(LARGEST_CELL, least))
        sizes = [LARGE_PRINT] if large else LIST_SIZES
        roomy = [ListStyle(font, size) for size in sizes]
        tight = [ListStyle(font, sizes[-1], True, run_in) for run_in in (False, large)]
        for style in roomy + tight:
            lists = [Columns(each, style, page.span) for each in item_lists if each.items]
            below = taken + sum(columns.height + GAP / 2 for columns in lists)
            cell = min(largest, (room - (below and below + GAP)) / grid.height)
            if cell >= least:
                return cell, lists
        return largest, [Columns(each, roomy[-1], page.span) for each in item_lists]

    def _too_large(self, grid: ScalableGrid) -> InputError:
        cell, page = grid.large_cell, self.page
        rows, columns = int((page.bottom - self.top) / cell), int(page.span / cell)
        width = grid.width * cell + 2 * MARGIN
        height = grid.height * cell + self.top + MARGIN
        named = (name for name, size in PAPERS.items() if size[0] >= width and size[1] >= height)
        paper = next(named, f"{int(width / 72) + 1}x{int(height / 72) + 1}in")
        advice = "use " + option("paper") + f" {paper}"
        if rows > 0:
            advice += ", or words that fit " + option("size", "-s") + f" {rows}x{columns}"
        return InputError(
            f"a grid of {grid.height}x{grid.width} is too large for large print on "
            f"{self._sheet.paper} paper: " + advice
        )
