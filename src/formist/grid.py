"""A rectangle of cells."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from formist import limits
from formist.errors import InputError, counted, quoted
from formist.letters import joined, length_of, letters_of, may_join, parted
from formist.words import is_word, upper

BLOCK = "#"
EMPTY = "."
WILD = "*"

Place = tuple[int, int]  # row and column, from 0

_CELL = re.compile(r"\[[^\[\]]*\]|\S")
_CHOICE_OR_RUN = re.compile(r"\[[^\[\]]*\]|[^\s\[#.?_*]+|\S")
_SYMBOLS = {BLOCK: BLOCK, EMPTY: EMPTY, "?": EMPTY, "_": EMPTY, WILD: WILD}


def parse_cells(
    text: str, fold_accents: bool = False, language: str | None = None
) -> tuple[str, ...]:
    """Parse one row in grid syntax. A choice of letters, `[AEI]`, becomes the cell `AEI`."""
    text = upper(text.replace("…", "..."), fold_accents, language)
    if not text.isascii() and may_join(text):
        parts = _CHOICE_OR_RUN.findall(text)
        cells = [x for part in parts for x in ([part] if part[0] == "[" else letters_of(part))]
    elif text.isalpha():
        return tuple(text)
    else:
        cells = _CELL.findall(text)
    return tuple(_SYMBOLS.get(cell) or _letters(cell) for cell in cells)


def _letters(cell: str) -> str:
    if is_word(cell):
        return cell
    letters = sorted(set(parted(cell[1:-1].replace(",", " ")))) if cell[0] == "[" else []
    if not letters or not all(map(is_word, letters)):
        raise InputError(f"{quoted(cell)} is not a cell: use a letter, #, ., * or a choice: [AEI]")
    return joined(letters)


def is_choice(cell: str) -> bool:
    """Whether a cell lists several letters."""
    return len(cell) > 1 and length_of(cell) > 1


def is_letter(cell: str) -> bool:
    """Whether a cell holds one known letter."""
    return cell not in (BLOCK, EMPTY, WILD) and not is_choice(cell)


def name_place(place: Place) -> str:
    return f"row {place[0] + 1}, column {place[1] + 1}"


def show_cell(cell: str) -> str:
    return f"[{cell}]" if is_choice(cell) else cell


@dataclass(frozen=True)
class Grid:
    """Rows of cells. A cell is a block `#`, empty `.`, wild `*`, or the letters it may hold."""

    cells: tuple[tuple[str, ...], ...]

    def __post_init__(self) -> None:
        if not self.cells or not any(self.cells):
            raise InputError("the grid is empty")
        widths = [len(row) for row in self.cells]
        limits.require_sides(len(widths), max(widths), limits.GRID_SIDE, unit="cells")
        usual = Counter(widths).most_common(1)[0][0]
        for number, width in enumerate(widths, 1):
            if width != usual:
                raise InputError(
                    f"row {number} has {counted(width, 'cell')}, "
                    f"but row {widths.index(usual) + 1} has {usual}"
                )

    @classmethod
    def parse(
        cls, rows: str | Iterable[str], fold_accents: bool = False, language: str | None = None
    ) -> Self:
        """Make a grid from its rows, or from text that has one row on each line."""
        lines = rows.splitlines() if isinstance(rows, str) else rows
        cells = []
        for number, line in enumerate(filter(str.strip, lines), 1):
            try:
                cells.append(parse_cells(line, fold_accents, language))
            except InputError as error:
                raise InputError(f"row {number}: " + error.message) from None
        return cls(tuple(cells))

    @classmethod
    def blank(cls, height: int, width: int) -> Self:
        return cls(((EMPTY,) * width,) * height)

    @property
    def height(self) -> int:
        return len(self.cells)

    @property
    def width(self) -> int:
        return len(self.cells[0])

    @property
    def rows(self) -> tuple[str, ...]:
        return tuple(joined(map(show_cell, row)) for row in self.cells)

    def __getitem__(self, place: Place) -> str:
        return self.cells[place[0]][place[1]]

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def places(self) -> Iterator[Place]:
        """Every place but the blocks, in reading order."""
        for row, cells in enumerate(self.cells):
            yield from ((row, column) for column, cell in enumerate(cells) if cell != BLOCK)

    def across(self) -> list[tuple[Place, ...]]:
        """The runs of two or more cells in the rows, in reading order."""
        lines = [[(row, column) for column in range(self.width)] for row in range(self.height)]
        return [run for line in lines for run in self._runs(line)]

    def down(self) -> list[tuple[Place, ...]]:
        """The runs of two or more cells in the columns, in the reading order of their tops."""
        lines = [[(row, column) for row in range(self.height)] for column in range(self.width)]
        return sorted(run for line in lines for run in self._runs(line))

    def _runs(self, line: Sequence[Place]) -> Iterator[tuple[Place, ...]]:
        shape = "".join(BLOCK if self[place] == BLOCK else EMPTY for place in line)
        return (tuple(line[run.start() : run.end()]) for run in re.finditer(r"\.{2,}", shape))
