"""A finished word-find puzzle, and the edits that leave its other words where they are."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple, Self

from formist.errors import InputError, quoted
from formist.grid import BLOCK, Grid, Place
from formist.wordfind.hide.draft import Draft, Laid, lies_in
from formist.wordfind.hide.editing import WordEditor
from formist.wordfind.hide.geometry import Geometry
from formist.wordfind.hide.placement import Placement, caption, message_letters
from formist.wordfind.hide.watchlist import watching
from formist.wordfind.match import DIRECTIONS
from formist.words import typed_word


class Flaw(NamedTuple):
    kind: str  # "missing", "doubled", "rude", or "message" if the message is misspelt
    word: str
    cells: tuple[Place, ...]


@dataclass(frozen=True)
class WordFind:
    """An immutable word-find puzzle.

    Each edit returns a new puzzle. An edit that would break a rule raises `DoesNotFit`.
    """

    grid: Grid
    placements: tuple[Placement, ...]
    seed: int = 0
    title: str = ""
    message: str = ""
    wrap: bool = False
    directions: tuple[str, ...] = tuple(DIRECTIONS)
    blocklist: frozenset[str] = field(default=frozenset(), repr=False, compare=False)

    def __str__(self) -> str:
        return str(self.grid)

    @property
    def words(self) -> list[str]:
        """The words as they were typed."""
        return [placement.display for placement in self.placements]

    @property
    def message_cells(self) -> tuple[Place, ...]:
        covered = {place for placement in self.placements for place in placement.cells}
        leftover = [place for place in self.grid.places() if place not in covered]
        return tuple(leftover[: len(message_letters(self.message))])

    def placement(self, word: str) -> Placement:
        normal = typed_word(word)
        for placement in self.placements:
            if placement.word == normal or placement.display == word:
                return placement
        raise InputError(f"{quoted(word)} is not in the puzzle")

    def reads(self, cells: Iterable[Place]) -> str:
        return "".join(self.grid[place] for place in cells)

    def add(self, word: str, start: Place | None = None, direction: str | None = None) -> Self:
        """Adds a word. If its start or its direction is not given, one is chosen."""
        normal, display = typed_word(word), caption(word, "the word")
        if any(placement.word == normal for placement in self.placements):
            raise InputError(f"{quoted(word)} is in the puzzle already")
        grid, new = self._placed(normal, display, start, direction, None)
        return replace(self, grid=grid, placements=(*self.placements, new))

    def move(self, word: str, start: Place | None = None, direction: str | None = None) -> Self:
        """Moves a word to a new start, turns it about its first cell, or both.

        Given neither a start nor a direction, it moves the word anywhere else.
        """
        old = self.placement(word)
        if start is not None or direction is not None:
            start = old.cells[0] if start is None else start
            direction = old.direction if direction is None and len(old.word) > 1 else direction
        grid, new = self._placed(old.word, old.display, start, direction, old)
        return replace(
            self, grid=grid, placements=tuple(new if p is old else p for p in self.placements)
        )

    def remove(self, word: str) -> Self:
        old = self.placement(word)
        others = tuple(placement for placement in self.placements if placement is not old)
        grid = self._editor(old.word, old, [p.word for p in others]).close_up(old.word)
        return replace(self, grid=grid, placements=others)

    def set_letter(self, place: Place, letter: str) -> Self:
        """Changes one cell, even if that breaks a rule. `flaws` lists what is broken."""
        row, column = self._checked_place(place)
        if len(normal := typed_word(letter)) != 1:
            raise InputError(f"a cell holds one letter, not {quoted(letter)}")
        rows = [list(cells) for cells in self.grid.cells]
        rows[row][column] = normal
        return replace(self, grid=Grid(tuple(map(tuple, rows))))

    def flaws(self) -> list[Flaw]:
        """Lists the broken rules. A word read inside a hidden word or the message is allowed."""
        flaws = [
            Flaw("missing", p.word, p.cells)
            for p in self.placements
            if self.reads(p.cells) != p.word
        ]
        cells, letters = self.message_cells, message_letters(self.message)
        intact = self.reads(cells) == letters
        if not intact:
            flaws.append(Flaw("message", letters, cells))
        return flaws + list(self._strays(cells if intact else ()))

    def _strays(self, message: tuple[Place, ...]) -> Iterator[Flaw]:
        words = {placement.word for placement in self.placements}
        draft = self._draft(words, (p for p in self.placements if self.reads(p.cells) == p.word))
        geometry = draft.geometry
        for cell, place in zip(geometry.cells, self.grid.places()):
            if not draft.letters[cell]:
                draft.write(cell, self.grid[place])
        own, seen = tuple(map(geometry.cell, message)), set()
        for word, run in draft.strays(geometry.cells):
            if not lies_in(run, own) and (word, frozenset(run)) not in seen:
                seen.add((word, frozenset(run)))
                yield Flaw("doubled" if word in words else "rude", word, geometry.places(run))

    def _draft(self, words: Iterable[str], placements: Iterable[Placement]) -> Draft:
        geometry = Geometry(self.grid, self.wrap, self.directions)
        draft = Draft(geometry, watching(self.blocklist, words))
        for word, direction, cells, _ in placements:
            draft.lay(Laid(word, direction, tuple(map(geometry.cell, cells))))
        return draft

    def _editor(self, word: str, lifted: Placement | None, words: list[str]) -> WordEditor:
        draft = self._draft(words, self.placements)
        tolerated = draft.strays(draft.geometry.cells)  # an opened file may have strays
        if lifted is None:
            tolerated = [stray for stray in tolerated if stray.word != word]
        else:
            draft.lift(word)
        taken = {*self.message_cells, *(place for p in self.placements for place in p.cells)}
        filler = {
            draft.geometry.cell(at): self.grid[at] for at in self.grid.places() if at not in taken
        }
        random = Random(f"{self.seed} {word} {self.grid}")
        return WordEditor(draft, message_letters(self.message), filler, tolerated, random)

    def _placed(
        self,
        word: str,
        display: str,
        start: Place | None,
        direction: str | None,
        old: Placement | None,
    ) -> tuple[Grid, Placement]:
        start = None if start is None else self._checked_place(start)
        direction = None if direction is None else self._checked_direction(direction)
        editor = self._editor(word, old, [word, *(p.word for p in self.placements)])
        avoid = old.cells if old and start is None else ()
        grid, direction, cells = editor.place(word, start, direction, avoid)
        return grid, Placement(word, direction, cells, display)

    def _checked_place(self, place: Place) -> Place:
        grid = self.grid
        match place:
            case (int(row), int(column)) if 0 <= row < grid.height and 0 <= column < grid.width:
                if grid[row, column] == BLOCK:
                    raise InputError(f"the cell ({row}, {column}) is outside the mask")
                return row, column
        raise InputError(
            f"{quoted(str(place))} is not a row and a column, counted from 0, "
            f"of the {grid.height}x{grid.width} grid"
        )

    def _checked_direction(self, direction: str) -> str:
        if (name := str(direction).upper()) not in self.directions:
            raise InputError(
                f"the puzzle's directions are {','.join(self.directions)}, not {quoted(name)}"
            )
        return name
