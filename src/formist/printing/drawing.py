"""Pages of simple shapes, which are laid out once and written as SVG or as PDF.

Lengths are in points, from the top left corner. Colours are `#rrggbb`, or None for no paint.
"""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate, islice
from typing import NamedTuple, TypeVar

from formist.base.direction import starts_from_the_right
from formist.base.errors import InputError
from formist.printing.font import Font
from formist.printing.paper import paper_size
from formist.printing.shaping import DIRECTION_MARKS
from formist.text.letters import letters_of, spelt_out
from formist.text.styled import Runs

MARGIN = 45.0
LEADING = 1.25  # from one line to the next, in font sizes
CAPITAL = 0.73  # the height of a capital, in font sizes
LETTER = 0.62  # a letter's font size, in cells
CROWDED_LETTER = 18 / 21  # the most that it may grow to, so as to stay legible
# Print-on-demand services ask for type and lines of at least these sizes.
SMALLEST_TYPE = 7.0
THINNEST = 0.75
LONGEST_LINE = 400  # in characters
INK = "#000000"
GREY = "#666666"

_ENUMERATION = re.compile(r" \([0-9,-]{1,9}\)").fullmatch  # This never stands alone on a line.

T = TypeVar("T")


class Text(NamedTuple):
    x: float
    y: float  # the baseline
    text: str
    font: Font
    size: float
    centred: bool = False
    colour: str = INK
    flush_right: bool = False  # It ends at `x`.
    runs: Runs = ()  # These have the same text with its formatting, if it has any.

    @property
    def left(self) -> float:
        share = 0.5 if self.centred else float(self.flush_right)
        return self.x - (share and share * self.font.width(self.text, self.size))


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str | None = None
    stroke: str | None = INK
    weight: float = 1.0


class Segment(NamedTuple):
    """A straight line with rounded ends."""

    x1: float
    y1: float
    x2: float
    y2: float
    stroke: str = INK
    weight: float = 1.0
    opacity: float = 1.0


class Circle(NamedTuple):
    x: float
    y: float
    radius: float
    fill: str | None = None
    stroke: str | None = INK
    weight: float = 1.0


Shape = Text | Box | Segment | Circle


@dataclass
class Page:
    """A page of shapes, drawn in order, so that later shapes cover earlier ones."""

    width: float
    height: float
    margin: float = MARGIN
    shapes: list[Shape] = field(default_factory=list)

    @property
    def span(self) -> float:
        """The width between the margins."""
        return self.width - 2 * self.margin

    @property
    def bottom(self) -> float:
        return self.height - self.margin


class Frame(NamedTuple):
    """Where a grid lies on its page: its top left corner, and the side of one cell."""

    left: float
    top: float
    cell: float
    least_size: float = 0  # No type is smaller. The cell must be large enough for that.

    def corner(self, row: float, column: float) -> tuple[float, float]:
        return self.left + column * self.cell, self.top + row * self.cell

    def centre(self, row: float, column: float) -> tuple[float, float]:
        return self.corner(row + 0.5, column + 0.5)

    def letter(self, row: int, column: int, text: str, font: Font, colour: str = INK) -> Text:
        """Text in the middle of a cell, made smaller if it would not fit."""
        text = spelt_out(text)  # A user's font may lack a digraph's own character.
        width = max(font.width(text, 1), 0.1)
        legible = min(SMALLEST_TYPE, self.cell * min(CROWDED_LETTER, 1 / width))
        size = max(self.cell * min(LETTER, 0.9 / width), legible, self.least_size)
        x, y = self.centre(row, column)
        return Text(x, y + size * CAPITAL / 2, text, font, size, True, colour)


def blank_page(paper: str, margin: float = MARGIN) -> Page:
    return Page(*paper_size(paper), margin)


def moved(shape: Shape, right: float, down: float) -> Shape:
    if isinstance(shape, Segment):
        x1, y1, x2, y2 = shape[:4]
        return shape._replace(x1=x1 + right, y1=y1 + down, x2=x2 + right, y2=y2 + down)
    return shape._replace(x=shape.x + right, y=shape.y + down)


def mirrored(shapes: Iterable[Shape], middle: float) -> list[Shape]:
    """The shapes as those who read from the right expect them. Text moves, but is not reversed."""

    def mirror(shape: Shape) -> Shape:
        match shape:
            case Segment():
                return shape._replace(x1=2 * middle - shape.x1, x2=2 * middle - shape.x2)
            case Box():
                return shape._replace(x=2 * middle - shape.x - shape.width)
            case Text(centred=False):
                return shape._replace(x=2 * middle - shape.x, flush_right=not shape.flush_right)
        return shape._replace(x=2 * middle - shape.x)

    return list(map(mirror, shapes))


def at_most(limit: int, items: Iterable[T], noun: str, advice: str) -> list[T]:
    """List the items, or refuse if there are more than `limit`. They may be endless."""
    taken = list(islice(items, limit + 1))
    if len(taken) > limit:
        raise InputError(f"too many {noun} to draw: the limit is {limit:,}; " + advice)
    return taken


def wrap(text: str, font: Font, size: float, width: float) -> Iterator[str]:
    """Lines no wider than `width`, broken at spaces where there are any."""
    leftward = starts_from_the_right(text)
    while text:
        end = _fitting(text, font, size, width)
        if end < len(text) and (space := text.rfind(" ", 1, end + 1)) > 0:
            end = space
        if _ENUMERATION(text, end) and (space := text.rfind(" ", 1, end)) > 0:
            end = space
        # A line keeps its paragraph's direction, whatever letter it starts with.
        turned = starts_from_the_right(text[:end]) != leftward
        yield DIRECTION_MARKS[leftward] * turned + text[:end]
        text = text[end:].lstrip(" ")


def _fitting(text: str, font: Font, size: float, width: float) -> int:
    """Where the leading letters that fit end. At least one is taken, so that wrapping ends."""
    if len(text) <= LONGEST_LINE and font.width(text, size) <= width:
        return len(text)
    ends = list(accumulate(map(len, letters_of(text[:LONGEST_LINE]))))
    # Letters that join are measured together, since each alone has another width.
    fitting = bisect(ends, width, key=lambda end: font.width(text[:end], size))
    return ends[max(fitting - 1, 0)]
