"""Lays a crossword out on pages: the blank grid with its clues, then the solution."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from formist.printing.class_set import draw_handouts
from formist.printing.drawing import (
    CAPITAL,
    LEADING,
    MARGIN,
    Frame,
    Page,
    Text,
    blank_page,
    mirrored,
    wrap,
)
from formist.printing.font import Font, load_font, printable
from formist.printing.formatted import line_of, wrap_runs
from formist.printing.grids import reads_leftward
from formist.printing.labels import Labels, labels_in
from formist.printing.options import SheetOptions
from formist.printing.rendering import render
from formist.puzzles.crossword.document import ACROSS, DOWN, Crossword
from formist.puzzles.crossword.files.cells import texts_of
from formist.puzzles.crossword.sheets.clues import hanging_clues, require_glyphs, require_printable
from formist.puzzles.crossword.sheets.grid import blank_grid, filled_grid
from formist.puzzles.crossword.sheets.handout import handout_of
from formist.text.cells import Place
from formist.text.grid import Grid
from formist.text.styled import Run, Runs

TITLE_SIZES = (20, 16, 12)
AUTHOR_SIZE = 10
COPYRIGHT_SIZE = 7
CLUE_SIZES = (10, 9, 8)  # The largest size that needs the fewest pages is used.
COLUMN_PITCH = 130.0  # This gives four columns on A4 and Letter.
GAP = 12.0
CLUE_GAP = 0.3  # in font sizes
KEPT_TOGETHER = 6  # This many lines at the start of a paragraph stay in one column.
LARGEST_CELL = 42.0
COMFORTABLE_CELL = 22.0  # a grid leaves a column of clues beside it, if its cells stay this large


class Row(NamedTuple):
    """A line in a column, with its texts placed from its own top left corner."""

    texts: list[Text]
    height: float


class ColumnStyle(NamedTuple):
    """How the columns are set. Labels are in the built-in font, as another may have no Latin."""

    font: Font
    label_font: Font
    size: float
    width: float


class Column(NamedTuple):
    page: int
    left: float
    top: float
    bottom: float


def draw_crossword(suffix: str, crossword: Crossword, sheet: SheetOptions) -> bytes:
    require_printable(crossword)
    if suffix == ".pdf":
        require_glyphs(crossword, sheet.face)
    # Without clues there is nothing to solve, and the solution is all that there is to show.
    has_key = sheet.has_keys(suffix) or not (sheet.no_key or any(crossword.clues.values()))
    if sheet.large_print:
        handouts = [handout_of(crossword, sheet.face, sheet.language)]
        return draw_handouts(suffix, handouts, sheet, keys=has_key)
    texts = texts_of(crossword)
    pages = min((_puzzle_pages(crossword, sheet, size) for size in CLUE_SIZES), key=len)
    if has_key:
        pages.append(_solution_page(crossword, texts, sheet))
    # In Hebrew or Arabic, across entries and the columns of clues start from the right.
    for page in pages if reads_leftward(crossword.grid) else ():
        page.shapes = mirrored(page.shapes, page.width / 2)
    return render(suffix, pages, printable(crossword.title))


def _puzzle_pages(crossword: Crossword, sheet: SheetOptions, size: float) -> list[Page]:
    page, grid = blank_page(sheet.paper), crossword.grid
    top, bottom = _add_credits(page, crossword, sheet.face)
    pitch = (page.span + GAP) / max(1, round(page.span / COLUMN_PITCH))
    style = ColumnStyle(sheet.face, load_font(), size, pitch - GAP)
    paragraphs = list(_paragraphs(crossword, style, labels_in(sheet.language)))
    beside = paragraphs and (page.span - pitch) / grid.width >= COMFORTABLE_CELL
    cell = _largest_cell(grid, page.span - pitch if beside else page.span, bottom - top)
    spare = page.span - grid.width * cell
    frame = Frame(MARGIN + (spare if paragraphs else spare / 2), top, cell)
    page.shapes += blank_grid(crossword, frame, sheet.face)
    pages = [page]
    for number, text in _flow(paragraphs, _columns(page, pitch, grid, frame, bottom)):
        pages += (blank_page(sheet.paper) for _ in range(len(pages), number + 1))
        pages[number].shapes.append(text)
    return pages


def _solution_page(crossword: Crossword, texts: Mapping[Place, str], sheet: SheetOptions) -> Page:
    page, grid, labels = blank_page(sheet.paper), crossword.grid, labels_in(sheet.language)
    top, bottom = _add_credits(page, crossword, sheet.face)
    top = _add_lines(page, [labels.solution], load_font(), TITLE_SIZES[-1], top) + GAP / 2
    cell = _largest_cell(grid, page.span, bottom - top)
    frame = Frame((page.width - grid.width * cell) / 2, top, cell)
    page.shapes += filled_grid(crossword, texts, frame, sheet.face)
    return page


def _largest_cell(grid: Grid, width: float, height: float) -> float:
    return min(LARGEST_CELL, width / grid.width, height / grid.height)


def _add_credits(page: Page, crossword: Crossword, font: Font) -> tuple[float, float]:
    """Add the title, author and copyright. Return the top and bottom of the space left."""
    for size in TITLE_SIZES:
        title = list(wrap(printable(crossword.title), font, size, page.span))
        if len(title) <= 1:
            break
    author = list(wrap(printable(crossword.author), font, AUTHOR_SIZE, page.span))
    top = _add_lines(page, title, font, size, MARGIN)
    top = _add_lines(page, author, font, AUTHOR_SIZE, top)
    notice = list(wrap(printable(crossword.copyright), font, COPYRIGHT_SIZE, page.span))
    foot = page.bottom - len(notice) * COPYRIGHT_SIZE * LEADING
    _add_lines(page, notice, font, COPYRIGHT_SIZE, foot)
    return top + GAP, foot - GAP / 2


def _add_lines(page: Page, lines: Sequence[str], font: Font, size: float, top: float) -> float:
    """Add lines of text from `top` down, and return the y just below them."""
    for line in lines:
        page.shapes.append(Text(MARGIN, top + size * CAPITAL, line, font, size))
        top += size * LEADING
    return top


def _paragraphs(crossword: Crossword, style: ColumnStyle, labels: Labels) -> Iterator[list[Row]]:
    """The notes and the clues. A heading is part of the paragraph under it, to stay with it."""
    _, label_font, size, width = style
    notes = [line for line in crossword.notes.splitlines() if printable(line)]
    sections = {labels.notes: [_rows("", (Run(line),), 0, style) for line in notes]}
    if any(map(crossword.clues.get, crossword.slots)):
        indent = label_font.width(f"{len(crossword.numbers)}  ", size)
        for heading, way in (labels.across, ACROSS), (labels.down, DOWN):
            clues = hanging_clues(crossword, way)
            sections[heading] = [_rows(number, runs, indent, style) for _, number, runs in clues]
    for heading, paragraphs in sections.items():
        if paragraphs:
            label_size = min(size * LEADING, width / label_font.width(heading, 1))
            label = Text(0, size * LEADING * CAPITAL, heading, label_font, label_size)
            paragraphs[0].insert(0, Row([label], size * LEADING**2))
            paragraphs[-1].append(Row([], GAP / 2))
            yield from paragraphs


def _rows(number: str, runs: Runs, indent: float, style: ColumnStyle) -> list[Row]:
    """A paragraph, with its number hanging to the left of it."""
    font, label_font, size, width = style
    lines = wrap_runs(runs, font, size, width - indent) or [()]
    baseline = size * CAPITAL
    rows = [Row([line_of(indent, baseline, line, font, size)], size * LEADING) for line in lines]
    if number:
        left = indent - label_font.width(f"{number.rstrip(',')}  ", size)
        rows[0].texts.insert(0, Text(left, baseline, number, label_font, size))
    return [*rows, Row([], size * CLUE_GAP)]


def _columns(page: Page, pitch: float, grid: Grid, frame: Frame, bottom: float) -> Iterator[Column]:
    """Yield the columns for clues: first beside and under the grid, then on endless new pages."""
    lefts = [MARGIN + index * pitch for index in range(round((page.span + GAP) / pitch))]
    under = frame.top + grid.height * frame.cell + GAP
    for left in lefts:
        yield Column(0, left, frame.top if left + pitch - GAP / 2 < frame.left else under, bottom)
    for number in count(1):
        yield from (Column(number, left, MARGIN, page.bottom) for left in lefts)


def _flow(paragraphs: Sequence[list[Row]], columns: Iterator[Column]) -> Iterator[tuple[int, Text]]:
    """Yield each text in position, with its page number. Only long paragraphs are split."""
    column = next(columns)
    y = column.top
    for rows in paragraphs:
        for index, row in enumerate(rows):
            together = rows[:KEPT_TOGETHER] if index == 0 else [row]
            while row.texts and y + sum(r.height for r in together if r.texts) > column.bottom:
                column = next(columns)
                y = column.top
            for text in row.texts:
                yield column.page, text._replace(x=column.left + text.x, y=y + text.y)
            y += row.height
