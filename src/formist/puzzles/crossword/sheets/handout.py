"""Lays a crossword out as a handout, with its clues under the grid, as large print needs."""

from collections.abc import Callable, Iterable, Iterator

from formist.printing.columns import Item, ItemList
from formist.printing.drawing import Frame, Shape
from formist.printing.font import Font, load_font, printable
from formist.printing.grids import as_read, reads_leftward
from formist.printing.handout import Handout, ScalableGrid, letters_cell
from formist.printing.labels import Labels, labels_in
from formist.printing.options import LARGE_PRINT
from formist.puzzles.crossword.document import ACROSS, DOWN, Crossword
from formist.puzzles.crossword.enumerating import as_printed
from formist.puzzles.crossword.files.cells import texts_of
from formist.puzzles.crossword.sheets.clues import hanging_clues
from formist.puzzles.crossword.sheets.grid import blank_grid, filled_grid
from formist.text.styled import plain

NUMBERED_CELL = 30.0  # A cell of this size holds a number in large print, and a written letter.
GIVEN_CELL = 36.0  # This one holds a printed letter under its number.


def handout_of(
    crossword: Crossword, font: Font, language: str | None, free_form: bool = False
) -> Handout:
    labels, texts, grid = labels_in(language), texts_of(crossword), crossword.grid

    def scalable(draw: Callable[[Frame], Iterable[Shape]], large_cell: float) -> ScalableGrid:
        return ScalableGrid(
            grid.height, grid.width, lambda x: as_read(draw(x), grid, x), large_cell
        )

    number_width = load_font().width(str(len(crossword.numbers)), LARGE_PRINT)
    credits = crossword.author, *crossword.notes.splitlines(), crossword.copyright
    return Handout(
        printable(crossword.title),
        labels,
        reads_leftward(grid),
        scalable(
            lambda frame: blank_grid(crossword, frame, font, free_form),
            max(GIVEN_CELL if crossword.given else NUMBERED_CELL, number_width + 4),
        ),
        scalable(
            lambda frame: filled_grid(crossword, texts, frame, font, free_form),
            letters_cell(texts.values(), font),
        ),
        list(filter(None, map(printable, credits))),
        [ItemList(list(_clues(as_printed(crossword), labels)), is_prose=True)],
    )


def _clues(crossword: Crossword, labels: Labels) -> Iterator[Item]:
    for heading, way in (labels.across, ACROSS), (labels.down, DOWN):
        clues = [(number, runs) for _, number, runs in hanging_clues(crossword, way) if runs]
        for index, (number, runs) in enumerate(clues):
            yield Item(printable(plain(runs)), number, "" if index else heading, runs)
