"""A puzzle while it is being made.

A *stray* is a watched word that can be read, in any of the eight directions, anywhere but inside
one laid word. A board without strays has each word once and nothing rude.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from copy import copy
from typing import NamedTuple, Self

from formist.grid import BLOCK, Grid
from formist.wordfind.hide.frame import AXES, Frame, Run
from formist.wordfind.hide.watchlist import PIECE, Watchlist


class Laid(NamedTuple):
    word: str
    direction: str
    run: Run


class Stray(NamedTuple):
    word: str
    run: Run


def lies_in(run: Run, host: Run) -> bool:
    """Whether `run` is an unbroken part of `host`, either way round."""
    if run[0] not in host:
        return False
    at = host.index(run[0])
    return run in (host[at : at + len(run)], host[at::-1][: len(run)])


class Board:
    def __init__(self, frame: Frame, watchlist: Watchlist) -> None:
        self.frame, self.watchlist = frame, watchlist
        self.letters = [""] * (frame.size + 1)  # the extra one is read at OUTSIDE
        self.laid: dict[str, Laid] = {}
        self.owners: list[tuple[Laid, ...]] = [()] * frame.size
        self.used: Counter[str] = Counter()  # words in each direction
        self.empty = frame.open
        self.covered = 0  # by words, as against the message and the filler
        self._holding: dict[str, int] = {}

    def copy(self) -> Self:
        """A board to try things on. It shares the watchlist."""
        twin = copy(self)
        twin.letters, twin.owners = list(self.letters), list(self.owners)
        twin.laid, twin.used = dict(self.laid), self.used.copy()
        twin._holding = dict(self._holding)
        return twin

    def write(self, cell: int, letter: str) -> None:
        self.letters[cell] = letter
        self.empty ^= 1 << cell
        self._holding[letter] = self._holding.get(letter, 0) | 1 << cell

    def erase(self, cell: int) -> None:
        self._holding[self.letters[cell]] ^= 1 << cell
        self.empty |= 1 << cell
        self.letters[cell] = ""

    def lay(self, laid: Laid) -> None:
        for cell, letter in zip(laid.run, laid.word):
            if not self.letters[cell]:
                self.write(cell, letter)
            self.covered |= 1 << cell
            self.owners[cell] += (laid,)
        self.laid[laid.word] = laid
        self.used[laid.direction] += 1

    def lift(self, word: str) -> Laid:
        laid = self.laid.pop(word)
        self.used[laid.direction] -= 1
        for cell in laid.run:
            self.owners[cell] = tuple(other for other in self.owners[cell] if other is not laid)
            if not self.owners[cell]:
                self.covered ^= 1 << cell
                self.erase(cell)
        return laid

    def leftover(self) -> list[int]:
        """The cells that no word covers, in reading order."""
        return [cell for cell in self.frame.cells if not self.owners[cell]]

    def grid(self) -> Grid:
        cells, width = [letter or BLOCK for letter in self.letters], self.frame.width
        return Grid(tuple(tuple(cells[at : at + width]) for at in range(0, self.frame.size, width)))

    def fits(self, word: str, direction: str) -> list[int]:
        """The starts at which a word fits, listed by how many letters it would share."""
        if len(word) > self.frame.period[direction]:
            return []
        before, empty = self.frame.before, self.empty
        *crossings, last = (self._holding.get(letter, 0) & self.covered for letter in word)
        levels = [empty, last]
        for crossing in reversed(crossings):
            moved = [level and before(level, direction) for level in levels]
            levels = [a & empty | b & crossing for a, b in zip([*moved, 0], [0, *moved])]
            while levels and not levels[-1]:
                levels.pop()
        return levels

    def spells(self, word: str) -> bool:
        allowed = [self._holding.get(letter, 0) for letter in word]
        return any(self.frame.starts(allowed, direction) for direction in self.frame.next)

    def nests(self, run: Run) -> bool:
        """Whether a word here would lie within another, or swallow one."""
        shared = Counter(other for cell in run for other in self.owners[cell])
        return any(count in (len(run), len(other.run)) for other, count in shared.items())

    def excuses(self, run: Run) -> bool:
        return any(lies_in(run, laid.run) for laid in self.owners[run[0]])

    def strays(self, cells: Iterable[int]) -> list[Stray]:
        """The strays that pass through any of these cells."""
        found = {
            stray: None
            for cell in cells
            if self.letters[cell]
            for axis in AXES
            for stray in self._readings(cell, axis)
        }
        return [stray for stray in found if not self.excuses(stray.run)]

    def _readings(self, cell: int, axis: str) -> Iterator[Stray]:
        letters, watch, frame = self.letters, self.watchlist, self.frame
        ahead, behind, period = frame.next[axis], frame.next[AXES[axis]], frame.period[axis]
        start, head = cell, letters[cell]
        while head[:PIECE] in watch.pieces and len(head) <= period:
            end, text = cell, head
            while text in watch.prefixes and len(text) <= period:
                if text in watch.forwards:
                    yield Stray(text, frame.run(start, axis, len(text)))
                if text in watch.backwards and text != text[::-1]:
                    yield Stray(text[::-1], frame.run(start, axis, len(text))[::-1])
                if not letters[end := ahead[end]]:
                    break
                text += letters[end]
            if not letters[start := behind[start]]:
                break
            head = letters[start] + head
