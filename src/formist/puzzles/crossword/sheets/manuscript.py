"""Lays a crossword out for an editor: the filled grid, then each clue beside its answer."""

from itertools import zip_longest

from formist.base.errors import counted
from formist.printing.drawing import CAPITAL, GREY, LEADING, Frame, Page, Text, wrap
from formist.printing.font import Font, load_font, printable
from formist.printing.formatted import line_of, wrap_runs
from formist.printing.grids import reads_leftward
from formist.printing.handout import PageWriter
from formist.printing.options import SheetOptions
from formist.printing.rendering import render
from formist.puzzles.crossword.document import ACROSS, DOWN, Crossword
from formist.puzzles.crossword.files.cells import texts_of
from formist.puzzles.crossword.sheets.clues import hanging_clues, require_glyphs, require_printable
from formist.puzzles.crossword.sheets.grid import filled_grid

INCH = 72.0  # Editors write in the margins, which are this wide.
SIZE = 11
TITLE_SIZE = 16
FOOT_SIZE = 9
SINGLE = SIZE * LEADING
DOUBLE = SIZE * 2.2
GAP = 18.0
LARGEST_CELL = 36.0
SMALLEST_CELL = 18.0  # A grid shrinks this far to leave room for the notes on its page.
ANSWER_SHARE = 0.45  # The answers take at most this share of the width, and then wrap.
KEPT_TOGETHER = 5  # This many lines at the start of a clue stay on one page.


def draw_manuscript(suffix: str, crossword: Crossword, sheet: SheetOptions) -> bytes:
    require_printable(crossword)
    if suffix == ".pdf":
        require_glyphs(crossword, sheet.face)
    return render(suffix, manuscript_pages(crossword, sheet), printable(crossword.title))


def manuscript_pages(crossword: Crossword, sheet: SheetOptions) -> list[Page]:
    """The author is named only above the grid, since some editors judge the clues blind."""
    writer, font = _LineWriter(sheet, reads_leftward(crossword.grid), INCH), sheet.face
    for line in (crossword.author, *sheet.contact, crossword.copyright):
        writer.write(line, font)
    writer.top += GAP if crossword.author or sheet.contact or crossword.copyright else 0
    writer.write(crossword.title, font, TITLE_SIZE)
    writer.write(_counts(crossword), load_font())
    _add_grid(writer, crossword, font)
    for line in crossword.notes.splitlines():
        writer.write(line, font)
    writer.turn()
    _add_clues(writer, crossword, font)
    for number, page in enumerate(writer.pages, 1):
        foot = f"Page {number} of {len(writer.pages)}"
        x, y = page.width / 2, page.height - INCH / 2
        page.shapes.append(Text(x, y, foot, load_font(), FOOT_SIZE, True, GREY))
    return writer.pages


class _LineWriter(PageWriter):
    def put(self, left: float, text: str, font: Font, size: float = SIZE) -> None:
        if text:
            self.add([Text(INCH + left, self.top + size * CAPITAL, text, font, size)])

    def write(self, text: str, font: Font, size: float = SIZE) -> None:
        for line in wrap(printable(text), font, size, self.page.span):
            self.reserve(size * LEADING)
            self.put(0, line, font, size)
            self.top += size * LEADING


def _counts(crossword: Crossword) -> str:
    grid = crossword.grid
    blocks = grid.height * grid.width - len(list(grid.places()))
    words = counted(len(crossword.slots), "word")
    given = len(crossword.given_texts())
    bold = f", {counted(given, 'given letter')} in bold" * bool(given)
    return f"{grid.height} × {grid.width}, {words}, {counted(blocks, 'block')}{bold}"


def _add_grid(writer: _LineWriter, crossword: Crossword, font: Font) -> None:
    grid = crossword.grid
    writer.top += GAP / 2
    span, notes = writer.page.span, map(printable, crossword.notes.splitlines())
    below = GAP + SINGLE * sum(len(list(wrap(line, font, SIZE, span))) for line in notes)
    fitting = max((writer.page.bottom - writer.top - below - 1) / grid.height, SMALLEST_CELL)
    cell = min(LARGEST_CELL, fitting, span / max(grid.width, grid.height))
    writer.reserve(grid.height * cell)
    frame = Frame(INCH + (writer.page.span - grid.width * cell) / 2, writer.top, cell)
    writer.add(filled_grid(crossword, texts_of(crossword), frame, font))
    writer.top += grid.height * cell + GAP


def _answer(crossword: Crossword, name: str) -> str:
    return " ".join(map(crossword.answer, crossword.linked(name)))


def _add_clues(writer: _LineWriter, crossword: Crossword, font: Font) -> None:
    label_font = load_font()  # Another font may have no Latin letters.
    answers = {name: printable(_answer(crossword, name)) for name in crossword.slots}
    widest = max((font.width(answer, SIZE) for answer in answers.values()), default=0)
    answer_width = min(widest + 1, writer.page.span * ANSWER_SHARE)
    indent = label_font.width(f"{len(crossword.numbers)}   ", SIZE)
    clue_width = writer.page.span - indent - GAP - answer_width
    for heading, way in ("ACROSS", ACROSS), ("DOWN", DOWN):
        for index, (name, number, runs) in enumerate(hanging_clues(crossword, way)):
            clue = wrap_runs(runs, font, SIZE, clue_width)
            answer = wrap(answers[name], font, SIZE, answer_width)
            lines = list(zip_longest(clue, answer))
            writer.reserve((min(len(lines), KEPT_TOGETHER) + (index == 0) - 1) * DOUBLE + SINGLE)
            if index == 0:
                writer.put(0, heading, label_font)
                writer.top += DOUBLE
            writer.put(indent - label_font.width(f"{name[:-1]}   ", SIZE), number, label_font)
            for left, right in lines:
                writer.reserve(SINGLE)
                if left:
                    baseline = writer.top + SIZE * CAPITAL
                    writer.add([line_of(INCH + indent, baseline, left, font, SIZE)])
                writer.put(writer.page.span - answer_width, right or "", font)
                writer.top += DOUBLE
        writer.top += GAP / 2
