"""Sets text that has formatting. Italic and bold are made from the one font, whichever it is."""

from collections.abc import Iterator
from typing import NamedTuple

from formist.printing.drawing import SMALLEST_TYPE, Text, wrap
from formist.printing.font import Font, printable
from formist.printing.options import LARGE_PRINT
from formist.text.styled import Run, Runs, carried, plain

# These are in font sizes.
SMALL = 0.7  # the size of a superscript or a subscript
RISES = {"sup": 0.36, "sub": -0.16}
BOLD_WIDTH = 1.15  # An SVG's viewer has a true bold, which is this much wider.


class Piece(NamedTuple):
    """A run as it is drawn, so many points above the baseline."""

    text: str
    style: frozenset[str]
    size: float
    rise: float


def wrap_runs(runs: Runs, font: Font, size: float, width: float) -> list[Runs]:
    """As `wrap` does with `printable` text."""
    # The bars keep the spaces at the ends of each run.
    runs = tuple(Run(printable(f"|{text}|")[1:-1], style) for text, style in runs)
    width /= BOLD_WIDTH if any("b" in run.style for run in runs) else 1
    return carried(runs, wrap(printable(plain(runs)), font, size, width))


def line_of(x: float, y: float, runs: Runs, font: Font, size: float) -> Text:
    return Text(x, y, plain(runs), font, size, runs=runs if any(r.style for r in runs) else ())


def pieces(text: Text) -> Iterator[Piece]:
    """No piece is smaller than print on demand allows, or than large print does."""
    least = LARGE_PRINT if text.size >= LARGE_PRINT else min(SMALLEST_TYPE, text.size)
    for words, style in text.runs:
        rise = sum(RISES.get(name, 0) for name in style) * text.size
        yield Piece(words, style, max(text.size * SMALL, least) if rise else text.size, rise)
