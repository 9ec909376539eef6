"""What the puzzle files share: it converts cells, and warns of what a file cannot hold."""

import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from formist.base import limits
from formist.base.errors import FormistWarning, InputError, counted, listed, quoted, warn
from formist.puzzles.crossword.document import Crossword, marked_crossword, stand_in
from formist.text.cells import BLOCK, EMPTY, WILD, Place, is_choice, is_letter, name_place
from formist.text.grid import Grid, Marked
from formist.text.letters import length_of, spelt_out
from formist.text.words import Orthography, is_word, upper

# Few formats have a mark for a cell not yet filled, so each editor has chosen its own.
UNFILLED = frozenset(["", " ", "-", "?", "_", "."])
LISTED = 8  # A message lists at most this many losses.
LOSSES = 5 * LISTED  # This many things that a file loses are named, in several messages.

Bar = tuple[Place, str]  # This is either cell that it parts, and the side: T, R, B or L.


class NotKept(FormistWarning):
    """A file holds something that would be lost if the crossword were saved over it."""


@contextmanager
def named_errors(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: " + error.message) from None


def colour_of(text: str) -> str:
    """A colour as `#RRGGBB`, or "" if the text is not one in hexadecimal."""
    digits = text.strip().removeprefix("#").upper()
    digits = "".join(x + x for x in digits) if len(digits) == 3 else digits
    return "#" + digits if re.fullmatch("[0-9A-F]{6}", digits) else ""


def require_crossword_size(height: int, width: int) -> None:
    if not (1 <= height <= limits.CROSSWORD_SIDE and 1 <= width <= limits.CROSSWORD_SIDE):
        raise InputError(
            f"the grid is {height}x{width}: "
            f"a crossword has 1 to {limits.CROSSWORD_SIDE} cells a side"
        )


def warn_of_loss(message: str) -> None:
    warnings.warn(message, NotKept, stacklevel=2)


def warn_not_kept(name: str, losses: Sequence[str], strays: Sequence[str] = ()) -> None:
    if strays:
        warn_of_loss(f"{name}: left out the clues for no slot, or for one twice: {listed(strays)}")
    kinds = list(dict.fromkeys(losses))
    for start in range(0, min(len(kinds), LOSSES), LISTED):
        warn_of_loss(f"{name}: not kept: {listed(kinds[start : start + LISTED])}")
    if len(kinds) > LOSSES:
        warn_of_loss(f"{name}: not kept: {len(kinds) - LOSSES:,} more things")


def from_texts(
    height: int,
    width: int,
    texts: Mapping[Place, str],
    orthography: Orthography,
    bars: Sequence[Bar] = (),
    marks: str = "",
) -> Crossword:
    """Make a crossword without clues from each cell's text, which is "" for an empty cell.

    A place that `texts` lacks is a block. If the file says which letter stands for each rebus,
    `marks` has one character for each cell, in reading order. Accents are folded later, when the
    crossword is filled.
    """
    accented = Orthography(language=orthography.language)
    cells, rebus = [[BLOCK] * width for _ in range(height)], {}
    for (row, column), spelling in texts.items():
        text = upper(spelling, accented)
        require_cell((row, column), text)
        if text and not (length_of(text) == 1 and is_word(text)):
            rebus[row, column] = text
            mark = upper(marks[row * width + column], accented) if marks else ""
            text = next(filter(is_word, mark), stand_in(text))
        cells[row][column] = text or EMPTY
    right = frozenset((r, c - (side == "L")) for (r, c), side in bars if side in "LR")
    below = frozenset((r - (side == "T"), c) for (r, c), side in bars if side in "TB")
    return Crossword(Grid(tuple(map(tuple, cells)), right, below), rebus=rebus)


def require_cell(place: Place, text: str) -> None:
    if len(text) > limits.WORD_LENGTH or not text.replace("\u200d", "").isprintable():
        raise InputError(
            f"{name_place(place)}: {quoted(text)} is not a cell: "
            f"it must be printable, and of at most {limits.WORD_LENGTH} characters"
        )


def with_digraphs_as_rebuses(crossword: Crossword) -> Crossword:
    """Other programs hold IJ in a cell as two letters, since those are what a solver types."""
    grid = crossword.grid
    cells = {p: grid[p] for p in grid.places() if is_letter(grid[p])}
    pairs = {p: spelt_out(x) for p, x in cells.items() if spelt_out(x) != x}
    rebus = {p: spelt_out(text) for p, text in crossword.rebus.items()}
    return replace(
        crossword, grid=marked_crossword(Marked(grid, frozenset(), pairs)).grid, rebus=pairs | rebus
    )


def texts_of(crossword: Crossword) -> dict[Place, str]:
    """The text of each cell, as `from_texts` takes it. Warns of what cannot be written."""
    grid = crossword.grid
    require_crossword_size(grid.height, grid.width)
    undecided = {place for place in grid.places() if is_choice(grid[place]) or grid[place] == WILD}
    texts = {p: "" if p in undecided or grid[p] == EMPTY else grid[p] for p in grid.places()}
    texts |= {place: text for place, text in crossword.rebus.items() if place in texts}
    for place, text in texts.items():
        require_cell(place, text)
    if lost := undecided - crossword.rebus.keys():
        warn(f"left empty: {counted(len(lost), 'cell')} with * or a choice of letters")
    if strays := [n for n, clue in crossword.clues.items() if clue and n not in crossword.slots]:
        warn(f"left out the clues for no slot: {listed(map(quoted, strays))}")
    for what, marked in (
        ("a circle or a rebus where there is no cell", crossword.circles | crossword.rebus.keys()),
        ("shading where there is no cell", crossword.shading.keys()),
    ):
        if outside := marked - texts.keys():
            warn(f"left out {what}: {_named(outside)}")
    if blank := crossword.given - crossword.given_texts().keys():
        warn(f"left out that a letter is given where there is none: {_named(blank)}")
    return texts


def _named(places: Iterable[Place]) -> str:
    return listed(f"({name_place(place)})" for place in sorted(places))


def own_letters(crossword: Crossword) -> dict[Place, str]:
    """The letters that stand for rebus cells, where they are not the usual ones."""
    grid, rebus = crossword.grid, crossword.rebus
    letters = {p: grid[p] for p in grid.places() if rebus.get(p) and is_letter(grid[p])}
    return {place: x for place, x in letters.items() if x != stand_in(rebus[place])}


def utf8(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        raise InputError(f"{quoted(text[error.start])} is half of a character, not text") from None
