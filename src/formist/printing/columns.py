"""Sets words or clues in columns under a grid."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from formist.printing.drawing import CAPITAL, GREY, LEADING, THINNEST, Box, Shape, Text, moved, wrap
from formist.printing.font import Font, label_font, load_font
from formist.printing.formatted import line_of, wrap_runs
from formist.text.styled import Run, Runs, plain

MAX_COLUMNS = 5
LONGEST_UNBROKEN = 25  # in characters
UNEVEN = 5  # A column may be so many lines longer than it need be, for each heading to start one.
# These lengths are in font sizes.
TICK_BOX = 1.4
GUTTER = 1.6
NARROWEST_CLUES = 13


class Item(NamedTuple):
    text: str
    number: str = ""  # This hangs to the left of the text.
    heading: str = ""  # This stands above the item.
    runs: Runs = ()  # These are the text with its formatting, if it is a crossword's clue.


class ItemList(NamedTuple):
    items: Sequence[Item]
    ticked: bool = False  # Each item has a box to tick.
    is_prose: bool = False  # Its items wrap, to make more columns.


class ListStyle(NamedTuple):
    """How a list is set. Tight type has no boxes to tick, and no space between its lines."""

    font: Font
    size: float
    tight: bool = False
    run_in: bool = False  # Words follow each other in one paragraph.


class _Line(NamedTuple):
    shapes: list[Shape]  # These are placed from the line's top left corner.
    width: float
    may_start_column: bool
    is_heading: bool = False


class Columns:
    """A list while it is being set. Each call of `take` sets as much as has room."""

    def __init__(self, item_list: ItemList, style: ListStyle, span: float) -> None:
        self._span, self._gutter = span, (1 if style.tight else GUTTER) * style.size
        self._pitch = style.size * (LEADING if style.tight else 1.4 if item_list.is_prose else 1.6)
        self._most, width = MAX_COLUMNS, span
        if style.run_in and not item_list.is_prose and item_list.items:
            paragraph = item_list.items[0]._replace(
                text=run_in(item.text for item in item_list.items)
            )
            self._most, item_list = 1, ItemList([paragraph])
        if item_list.is_prose and span >= (2 * NARROWEST_CLUES + GUTTER) * style.size:
            self._most, width = 2, (span - self._gutter) / 2
        self._lines = list(_lines(item_list, style, width))

    def __bool__(self) -> bool:
        return bool(self._lines)

    @property
    def height(self) -> float:
        """The height that the rest would take on one page."""
        return max(map(len, self._columns(len(self._lines))), default=0) * self._pitch

    def take(self, middle: float, top: float, bottom: float) -> tuple[list[Shape], float]:
        """The shapes of what fits, centred on `middle`, and the y just below them."""
        columns = self._columns(int((bottom - top) / self._pitch + 1e-6))
        del self._lines[: sum(map(len, columns))]
        shapes: list[Shape] = []
        left = middle - self._width(columns) / 2
        for column in columns:
            for row, line in enumerate(column):
                shapes += (moved(shape, left, top + row * self._pitch) for shape in line.shapes)
            left += max(line.width for line in column) + self._gutter
        return shapes, top + max(map(len, columns), default=0) * self._pitch

    def _width(self, columns: list[list[_Line]]) -> float:
        widths = (max(line.width for line in column) + self._gutter for column in columns)
        return sum(widths) - self._gutter

    def _columns(self, rows: int) -> list[list[_Line]]:
        """As many even columns as fit side by side, each of at most `rows` lines."""
        if rows < min(2, len(self._lines)) or not self._lines:
            return []
        options = (_split(self._lines, across, rows) for across in range(self._most, 0, -1))
        return next(x for x in options if len(x) == 1 or self._width(x) <= self._span + 1e-6)


def run_in(texts: Iterable[str]) -> str:
    """A paragraph of texts, which is broken only between them, or within a long one."""
    return ", ".join(x.replace(" ", "\xa0") if len(x) <= LONGEST_UNBROKEN else x for x in texts)


def _split(lines: list[_Line], across: int, most_rows: int) -> list[list[_Line]]:
    rows = min(ceil(len(lines) / across), most_rows)
    while sum(map(len, columns := _filled(lines, across, rows))) < len(lines) and rows < most_rows:
        rows += 1
    starts = [at for at, line in enumerate(lines) if line.is_heading]
    if len(starts) == across and starts[0] == 0:
        headed = [lines[start:end] for start, end in zip(starts, [*starts[1:], len(lines)])]
        if max(map(len, headed)) <= min(rows + UNEVEN, most_rows):
            return headed
    return columns


def _filled(lines: list[_Line], across: int, rows: int) -> list[list[_Line]]:
    """An item is split between columns only if it is longer than one."""
    columns: list[list[_Line]] = []
    start = 0
    while start < len(lines) and len(columns) < across:
        ends = range(start + rows, start, -1)
        end = next((at for at in ends if at >= len(lines) or lines[at].may_start_column), ends[0])
        columns.append(lines[start:end])
        start = end
    return columns


def _lines(item_list: ItemList, style: ListStyle, width: float) -> Iterator[_Line]:
    font, size, tight, _ = style
    digits, baseline = load_font(), size * CAPITAL
    numbers = {item.number for item in item_list.items if item.number}
    ticked = item_list.ticked and not tight
    indent = max((digits.width(f"{x}  ", size) for x in numbers), default=ticked * TICK_BOX * size)
    for item in item_list.items:
        face = label_font(item.heading, font)
        for index, text in enumerate(wrap(item.heading, face, size, width)):
            heading: list[Shape] = [Text(0, baseline, text, face, size, colour=GREY)]
            yield _Line(heading, face.width(text, size), index == 0, index == 0)
        if item.runs:
            lines = wrap_runs(item.runs, font, size, width - indent)
        else:
            lines = [(Run(line),) for line in wrap(item.text, font, size, width - indent)]
        for index, runs in enumerate(lines or [()]):
            text = plain(runs)
            shapes: list[Shape] = []
            if index == 0 and item.number:
                right = indent - digits.width("  ", size)
                shapes.append(Text(right, baseline, item.number, digits, size, flush_right=True))
            elif index == 0 and ticked:
                shapes.append(Box(0, 0, baseline, baseline, None, GREY, THINNEST))
            if text:
                shapes.append(line_of(indent, baseline, runs, font, size))
            yield _Line(shapes, indent + font.width(text, size), index == 0 and not item.heading)
