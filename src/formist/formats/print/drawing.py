"""Pages of simple shapes, which are laid out once and written as SVG or as PDF.

Lengths are in points, from the top left corner. Colours are `#rrggbb`, or None for no paint.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple, TypeVar

from formist.errors import InputError, quoted
from formist.formats.print.font import Font
from formist.formats.table import Holds, by_suffix, formats_for
from formist.letters import letters_of

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
MARGIN = 45.0
LEADING = 1.25  # from one line to the next, in font sizes
CAPITAL = 0.73  # the height of a capital, in font sizes
LETTER = 0.62  # a letter's font size, in cells
INK = "#000000"
GREY = "#666666"

Item = TypeVar("Item")


class Text(NamedTuple):
    x: float
    y: float  # the baseline
    text: str
    font: Font
    size: float
    centred: bool = False
    colour: str = INK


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
    shapes: list[Shape] = field(default_factory=list)

    @property
    def span(self) -> float:
        """The width between the margins."""
        return self.width - 2 * MARGIN

    @property
    def bottom(self) -> float:
        return self.height - MARGIN


class Frame(NamedTuple):
    """Where a grid lies on its page: its top left corner, and the side of one cell."""

    left: float
    top: float
    cell: float

    def corner(self, row: float, column: float) -> tuple[float, float]:
        return self.left + column * self.cell, self.top + row * self.cell

    def centre(self, row: float, column: float) -> tuple[float, float]:
        return self.corner(row + 0.5, column + 0.5)

    def letter(self, row: int, column: int, text: str, font: Font, colour: str = INK) -> Text:
        """Text in the middle of a cell, made smaller if it would not fit."""
        size = self.cell * min(LETTER, 0.9 / max(font.width(text, 1), 0.1))
        x, y = self.centre(row, column)
        return Text(x, y + size * CAPITAL / 2, text, font, size, True, colour)


def blank_page(paper: str) -> Page:
    if str(paper).lower() not in PAPERS:
        raise InputError(f"the paper is {' or '.join(PAPERS)}, not {quoted(str(paper))}")
    return Page(*PAPERS[paper.lower()])


def at_most(limit: int, items: Iterable[Item], noun: str, advice: str) -> list[Item]:
    """List the items, or refuse if there are more than `limit`. They may be endless."""
    taken = list(islice(items, limit + 1))
    if len(taken) > limit:
        raise InputError(f"too many {noun} to draw: the limit is {limit:,}; " + advice)
    return taken


def wrap(text: str, font: Font, size: float, width: float) -> Iterator[str]:
    """Lines no wider than `width`, broken at spaces where there are any."""
    while text:
        end = _fitting(text, font, size, width)
        if end < len(text) and (space := text.rfind(" ", 1, end + 1)) > 0:
            end = space
        yield text[:end]
        text = text[end:].lstrip(" ")


def _fitting(text: str, font: Font, size: float, width: float) -> int:
    """Where the leading letters that fit end. At least one is taken, so that wrapping ends."""
    end = 0
    for letter in letters_of(text):
        width -= font.width(letter, size)
        if width < 0:
            return end or len(letter)
        end += len(letter)
    return end


def render(suffix: str, pages: Sequence[Page], title: str = "") -> bytes:
    """The pages as a file, in the format that `suffix` names."""
    known = by_suffix(formats_for(Holds.PAGES))
    if suffix not in known:
        raise InputError(f"a drawing is {' or '.join(known)}, not {quoted(suffix)}")
    return known[suffix].write(pages, title=title)
