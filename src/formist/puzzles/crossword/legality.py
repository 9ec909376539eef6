"""The rules of a legal grid. They concern its blocks and bars, and never its letters.

A designer asks about many candidates, so a set of places is held as the bits of one integer.
"""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from math import sqrt
from typing import NamedTuple

from formist.base.errors import InputError, counted, quoted
from formist.base.messages import option
from formist.text.cells import BLOCK, Place, name_place
from formist.text.grid import Grid

SHORTEST_ENTRY = 3
SMALLEST_LATTICE = 5
NAMED_PLACES = 3

Run = tuple[Place, ...]


class Style(StrEnum):
    """A set of rules. Each asks for a grid in one piece, with no two-letter entry."""

    AMERICAN = "american"  # Every cell is in two entries.
    BRITISH = "british"  # About half of each entry is checked, and evenly so.
    BARRED = "barred"  # Any cell may be unchecked.


class Symmetry(StrEnum):
    """What must leave the pattern of blocks and bars as it is."""

    HALF_TURN = "half-turn"
    MIRROR = "mirror"  # Left and right change places.
    NONE = "none"

    @classmethod
    def named(cls, name: object) -> "Symmetry":
        if str(name).lower() not in tuple(cls):
            raise InputError(
                option("symmetry") + f" is half-turn, mirror or none, not {quoted(str(name))}"
            )
        return cls(str(name).lower())

    def image(self, place: Place, height: int, width: int) -> Place:
        if self is Symmetry.NONE:
            return place
        row, column = place
        return row if self is Symmetry.MIRROR else height - 1 - row, width - 1 - column


class Breach(NamedTuple):
    """A broken rule: `asymmetric`, `disconnected`, `short` or `unchecked`."""

    kind: str
    message: str
    cells: tuple[Place, ...]
    run: Run = ()  # This is the slot at fault, if the rule is about one slot.


class Counts(NamedTuple):
    """What editors count in a grid, or the most of each that they accept."""

    words: int
    blocks: int
    threes: int  # These are the entries of three letters.


def is_legal(
    grid: Grid,
    style: Style = Style.AMERICAN,
    *,
    strict: bool = False,
    symmetry: Symmetry = Symmetry.HALF_TURN,
) -> bool:
    """Whether the grid breaks no rule. It stops at the first breach."""
    return next(breaches(grid, style, strict=strict, symmetry=symmetry), None) is None


def breaches(
    grid: Grid, style: Style, *, strict: bool = False, symmetry: Symmetry = Symmetry.HALF_TURN
) -> Iterator[Breach]:
    """Every rule of the style that the grid breaks.

    Half of a British entry of odd length is rounded down, as most papers allow. With `strict` it
    is rounded up, as in The Times.
    """
    pattern = _Pattern(grid)
    yield from _asymmetry(pattern, symmetry)
    yield from _cut_off_parts(pattern)
    yield from _short_entries(pattern)
    yield from _cells_in_no_entry(pattern)
    if style == Style.AMERICAN:
        yield from _unchecked_cells(pattern)
    elif style == Style.BRITISH:
        yield from _poorly_checked_entries(pattern, strict)


def style_of(grid: Grid) -> Style:
    """The style that the grid's maker seems to have meant, whether or not it keeps the rules.

    In a lattice, a third or more of the cells are unchecked, and most lie in no open 2×2 square.
    """
    pattern = _Pattern(grid)
    if pattern.right_bars or pattern.lower_bars:
        return Style.BARRED
    corners = pattern.rightward & pattern.rightward >> pattern.stride
    tops = corners | corners << 1
    in_squares = tops | tops << pattern.stride
    cells = pattern.cells.bit_count()
    is_lattice = (
        min(grid.height, grid.width) >= SMALLEST_LATTICE
        and 3 * pattern.unchecked.bit_count() >= cells
        and 2 * in_squares.bit_count() < cells
    )
    return Style.BRITISH if is_lattice else Style.AMERICAN


def counts(grid: Grid) -> Counts:
    pattern = _Pattern(grid)
    return Counts(
        words=sum(pattern.starts(*way).bit_count() for way in pattern.ways),
        blocks=grid.height * grid.width - pattern.cells.bit_count(),
        threes=sum(pattern.starts_of_length(3, *way).bit_count() for way in pattern.ways),
    )


def caps(height: int, width: int) -> Counts:
    """The most that a designed American grid may have: 78, 42 and 25 at 15×15."""
    area = height * width
    side = sqrt(area)
    # The words for each row rise in a straight line, through 78 at 15×15 and 140 at 21×21.
    # Entries grow no longer past that, so a larger grid has the same words for each place.
    per_row = 78 / 15 + (side - 15) * (140 / 21 - 78 / 15) / 6
    words = round(side * per_row if side <= 21 else area * 140 / 21**2)
    room = SHORTEST_ENTRY + 1
    most_that_fit = height * ((width + 1) // room) + width * ((height + 1) // room)
    # Short entries gather at the edges, so in a small grid they follow the side and not the area.
    threes = int(max(25 * area / 225, 25 * side / 15))
    return Counts(min(words, most_that_fit), 42 * area // 225, threes)


def cheaters(grid: Grid) -> list[Place]:
    """The blocks that add no word, and only shorten an entry across and an entry down.

    Each is opened as it is found, since a block behind it may be a cheater too.
    """
    pattern = _Pattern(grid)
    opened, stride = pattern.cells, pattern.stride
    while found := (
        (opened << 1 ^ opened >> 1) & (opened << stride ^ opened >> stride) & ~opened & pattern.all
    ):
        opened |= found & -found
    return list(pattern.places(opened & ~pattern.cells))


class _Pattern:
    """A grid's cells and bars as bits. A spare bit after each row keeps the rows apart."""

    def __init__(self, grid: Grid) -> None:
        self.height, self.width, self.stride = grid.height, grid.width, grid.width + 1
        rows = ("".join(["0" if cell == BLOCK else "1" for cell in row]) for row in grid.cells)
        self.cells = cells = int("0".join(rows)[::-1], 2)
        self.all = int("0".join(["1" * self.width] * self.height), 2)
        beside, above = cells & cells >> 1, cells & cells >> self.stride
        # A bar against a block or the edge parts nothing.
        self.right_bars = beside & self.bits(grid.bars_right)
        self.lower_bars = above & self.bits(grid.bars_below)
        # These are the cells whose slot goes on to the next cell.
        self.rightward, self.downward = beside & ~self.right_bars, above & ~self.lower_bars
        self.ways = (self.rightward, 1), (self.downward, self.stride)
        across, down = (links | links << step for links, step in self.ways)
        self.checked, self.unchecked = across & down, across ^ down

    def bits(self, places: Iterable[Place]) -> int:
        return sum(1 << row * self.stride + column for row, column in places)

    def places(self, bits: int) -> tuple[Place, ...]:
        return tuple(divmod(bit.bit_length() - 1, self.stride) for bit in _each(bits))

    def starts(self, links: int, step: int) -> int:
        return links & ~(links << step)

    def starts_of_length(self, length: int, links: int, step: int) -> int:
        starts = self.starts(links, step)
        for offset in range(1, length - 1):
            starts &= links >> offset * step
        return starts & ~(links >> (length - 1) * step)

    def runs(self) -> Iterator[list[int]]:
        """Each slot, as a bit for each of its cells."""
        for links, step in self.ways:
            for start in _each(self.starts(links, step)):
                run = [start]
                while run[-1] & links:
                    run.append(run[-1] << step)
                yield run

    def turned(self, bits: int) -> int:
        """The places that these move to in a half turn."""
        return int(f"{bits:0{self.height * self.stride - 1}b}"[::-1], 2)

    def mirrored(self, bits: int) -> int:
        return self.bits((row, self.width - 1 - column) for row, column in self.places(bits))

    def reached_from(self, part: int) -> int:
        while True:
            grown = part
            for links, step in self.ways:
                grown |= (grown & links) << step | grown >> step & links
            if grown == part:
                return part
            part = grown


def _each(bits: int) -> Iterator[int]:
    while bits:
        yield (lowest := bits & -bits)
        bits ^= lowest


def _named(places: tuple[Place, ...]) -> str:
    more = len(places) - NAMED_PLACES
    return "; ".join(map(name_place, places[:NAMED_PLACES])) + f"; and {more} more" * (more > 0)


def _asymmetry(pattern: _Pattern, symmetry: Symmetry) -> Iterator[Breach]:
    if symmetry is Symmetry.NONE:
        return
    facing_blocks, lone_bars = _unmatched(pattern, symmetry)
    if not (facing_blocks or lone_bars):
        return
    is_mirror = symmetry is Symmetry.MIRROR
    if other := _any_symmetry(pattern):
        # The maker meant this, so no cell is to blame.
        wanted = "left-right mirror" if is_mirror else "half-turn"
        cause = f"the grid has only {other} symmetry, and not {wanted} symmetry"
        yield Breach("asymmetric", cause, ())
        return
    move, image = ("a mirror", pattern.mirrored) if is_mirror else ("a half turn", pattern.turned)
    kind, lone = ("block", image(facing_blocks)) if facing_blocks else ("bar", lone_bars)
    cause = f"{move} finds no partner for the {kind} at {_named(pattern.places(lone))}"
    yield Breach("asymmetric", cause, pattern.places(facing_blocks | lone_bars))


def _unmatched(pattern: _Pattern, symmetry: Symmetry) -> tuple[int, int]:
    """The cells whose images are blocks, and the bars that have no image."""
    is_mirror = symmetry is Symmetry.MIRROR
    image = pattern.mirrored if is_mirror else pattern.turned
    # A bar on a cell's right goes to its image's left. A half turn also takes one below to above.
    lone_bars = pattern.right_bars & ~(image(pattern.right_bars) >> 1)
    rise = 0 if is_mirror else pattern.stride
    lone_bars |= pattern.lower_bars & ~(image(pattern.lower_bars) >> rise)
    return pattern.cells & ~image(pattern.cells), lone_bars


def _any_symmetry(pattern: _Pattern) -> str:
    if not any(_unmatched(pattern, Symmetry.HALF_TURN)):
        return "half-turn"
    return (mirror := _mirror_of(pattern)) and f"{mirror} mirror"


def _mirror_of(pattern: _Pattern) -> str:
    """The name of a mirror that leaves the grid as it is, if there is one."""
    # With the coordinates doubled, a bar has a place of its own between its two cells.
    offsets = (pattern.cells, 0, 0), (pattern.right_bars, 0, 1), (pattern.lower_bars, 1, 0)
    marks = {
        (2 * row + down, 2 * column + right)
        for bits, down, right in offsets
        for row, column in pattern.places(bits)
    }
    if all((row, 2 * pattern.width - 2 - column) in marks for row, column in marks):
        return "left-right"
    if all((2 * pattern.height - 2 - row, column) in marks for row, column in marks):
        return "top-bottom"
    return ""


def _cut_off_parts(pattern: _Pattern) -> Iterator[Breach]:
    parts, left = [], pattern.cells
    while left:
        parts.append(pattern.reached_from(left & -left))
        left &= ~parts[-1]
    for part in sorted(parts, key=int.bit_count, reverse=True)[1:]:
        cells = pattern.places(part)
        where = f"{counted(len(cells), 'cell')} at {name_place(cells[0])}"
        yield Breach("disconnected", f"a part of {where} is cut off from the rest", cells)


def _short_entries(pattern: _Pattern) -> Iterator[Breach]:
    for links, step in pattern.ways:
        for start in _each(pattern.starts_of_length(2, links, step)):
            run = pattern.places(start | start << step)
            yield Breach("short", "the entry has only two cells", run, run)


def _cells_in_no_entry(pattern: _Pattern) -> Iterator[Breach]:
    for place in pattern.places(pattern.cells & ~pattern.checked & ~pattern.unchecked):
        yield Breach("unchecked", f"{name_place(place)} lies in no entry", (place,))


def _unchecked_cells(pattern: _Pattern) -> Iterator[Breach]:
    for run in map(sum, pattern.runs() if pattern.unchecked else ()):
        if cells := pattern.places(run & pattern.unchecked):
            message = f"no entry crosses it at {_named(cells)}"
            yield Breach("unchecked", message, cells, pattern.places(run))


def _poorly_checked_entries(pattern: _Pattern, strict: bool) -> Iterator[Breach]:
    for run in pattern.runs():
        shape = "".join(["x" if cell & pattern.checked else "-" for cell in run])
        if "---" in shape:
            cause = "the entry has three unchecked letters in a row"
        elif shape.startswith("--") or shape.endswith("--"):
            end = "starts" if shape.startswith("--") else "ends"
            cause = f"the entry {end} with two unchecked letters"
        elif shape.count("x") < (len(run) + strict) // 2:
            cause = f"the entry has only {shape.count('x')} of its {len(run)} letters checked"
        else:
            continue
        cells = pattern.places(sum(run) & pattern.unchecked)
        yield Breach("unchecked", cause, cells, pattern.places(sum(run)))
