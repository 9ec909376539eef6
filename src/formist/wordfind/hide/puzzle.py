"""A finished word-find puzzle, and the edits that leave its other words where they are."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple, Self

from formist.errors import InputError, quoted
from formist.grid import BLOCK, Grid, Place
from formist.wordfind.hide.board import Board, Laid, lies_in
from formist.wordfind.hide.editing import Editor
from formist.wordfind.hide.frame import Frame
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
    """Each edit gives a new puzzle. One that would break a rule raises `DoesNotFit`."""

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
        """With one more word. What is not given of its start and direction is chosen."""
        normal, display = typed_word(word), caption(word, "the word")
        if any(placement.word == normal for placement in self.placements):
            raise InputError(f"{quoted(word)} is in the puzzle already")
        grid, new = self._placed(normal, display, start, direction, None)
        return replace(self, grid=grid, placements=(*self.placements, new))

    def move(self, word: str, start: Place | None = None, direction: str | None = None) -> Self:
        """With a word at a new start, or turned about its own, or given neither, anywhere else."""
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
        """With one cell changed, whatever that breaks: `problems` tells."""
        row, column = self._checked_place(place)
        if len(normal := typed_word(letter)) != 1:
            raise InputError(f"a cell holds one letter, not {quoted(letter)}")
        rows = [list(cells) for cells in self.grid.cells]
        rows[row][column] = normal
        return replace(self, grid=Grid(tuple(map(tuple, rows))))

    def flaws(self) -> list[Flaw]:
        """Each broken rule. What lies inside one of the words, or the message, breaks none."""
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
        board = self._board(words, (p for p in self.placements if self.reads(p.cells) == p.word))
        frame = board.frame
        for cell, place in zip(frame.cells, self.grid.places()):
            if not board.letters[cell]:
                board.write(cell, self.grid[place])
        own, seen = tuple(map(frame.cell, message)), set()
        for word, run in board.strays(frame.cells):
            if not lies_in(run, own) and (word, frozenset(run)) not in seen:
                seen.add((word, frozenset(run)))
                yield Flaw("doubled" if word in words else "rude", word, frame.places(run))

    def _board(self, words: Iterable[str], placements: Iterable[Placement]) -> Board:
        frame = Frame(self.grid, self.wrap, self.directions)
        board = Board(frame, watching(self.blocklist, words))
        for word, direction, cells, _ in placements:
            board.lay(Laid(word, direction, tuple(map(frame.cell, cells))))
        return board

    def _editor(self, word: str, lifted: Placement | None, words: list[str]) -> Editor:
        board = self._board(words, self.placements)
        tolerated = board.strays(board.frame.cells)  # a file may come with some
        if lifted is None:
            tolerated = [stray for stray in tolerated if stray.word != word]
        else:
            board.lift(word)
        taken = {*self.message_cells, *(place for p in self.placements for place in p.cells)}
        filler = {
            board.frame.cell(at): self.grid[at] for at in self.grid.places() if at not in taken
        }
        random = Random(f"{self.seed} {word} {self.grid}")
        return Editor(board, message_letters(self.message), filler, tolerated, random)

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
