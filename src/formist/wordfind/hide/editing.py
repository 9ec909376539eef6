"""Changes one word of a puzzle: lays the message again, and keeps what filler it can."""

from random import Random

from formist.effort import Effort
from formist.errors import DoesNotFit, InputError
from formist.grid import Grid, Place
from formist.wordfind.hide.board import Board, Laid, Stray, lies_in
from formist.wordfind.hide.filler import Filler, write_cleanly
from formist.wordfind.hide.message import write_message
from formist.wordfind.hide.placing import spots
from formist.wordfind.match import run_of


class Editor:
    """`board` holds the words that stay, and `filler` the letters that the other cells had."""

    def __init__(
        self,
        board: Board,
        message: str,
        filler: dict[int, str],
        tolerated: list[Stray],
        random: Random,
    ) -> None:
        self._board, self._message, self._filler, self._random = board, message, filler, random
        self._tolerated = set(tolerated)
        self._exposed = board.strays(board.frame.cells)

    def close_up(self, word: str) -> Grid:
        """The grid without the word that was lifted."""
        board = self._board.copy()
        if objection := self._complete(board, (), word):
            raise DoesNotFit(f"{word} cannot be removed alone: {objection}", [word])
        return board.grid()

    def place(
        self, word: str, start: Place | None, direction: str | None, avoid: tuple[Place, ...]
    ) -> tuple[Grid, str, tuple[Place, ...]]:
        frame = self._board.frame
        if not frame.has_room(len(word)):
            raise InputError(f"{word} has {len(word)} letters, and is too long for {frame}")
        objection = "there is no room; move or remove another word first"
        if start is not None and direction is not None:
            objection = self._obstacle(word, start, direction)
        through = -1 if start is None else 1 << frame.cell(start)
        names = [direction] if direction else []
        for laid in spots(self._board, word, self._random, through=through, directions=names):
            cells = frame.places(laid.run)
            if cells == avoid or start not in (None, cells[0]):
                continue
            board = self._with(laid)
            if not (objection := self._complete(board, laid.run, word)):
                return board.grid(), laid.direction, cells
        where = "in" if start is None else "there"
        raise DoesNotFit(f"{word} cannot go {where}: {objection}", [word])

    def _with(self, laid: Laid) -> Board:
        board = self._board.copy()
        board.lay(laid)
        return board

    def _obstacle(self, word: str, start: Place, direction: str) -> str:
        """Why a word would not fit at one spot, supposing that it does not."""
        board, frame = self._board, self._board.frame
        cells = run_of(start, direction, len(word), (frame.height, frame.width), frame.wrap)
        run = [frame.cell(place) for place in cells or ()]
        if not run or not all(frame.open >> cell & 1 for cell in run):
            return f"it would run off {frame}"
        for cell, letter in zip(run, word):
            if board.letters[cell] not in ("", letter):
                return f"{board.owners[cell][0].word} is in the way"
        return "each word needs a place of its own, not within another"

    def _complete(self, board: Board, run: tuple[int, ...], word: str) -> str:
        """Write the message and the filler. The result is the objection, if there is one."""
        if board.empty.bit_count() < len(self._message):
            return "too few cells would be left for the message"
        message = write_message(board, self._message)
        for stray in self._exposed + board.strays(run + message):
            if stray in self._tolerated or board.excuses(stray.run) or lies_in(stray.run, message):
                continue
            if stray.word in board.laid:
                return f"{stray.word} would appear twice"
            return "a rude word would appear"
        for cell, letter in self._filler.items():
            if not board.letters[cell]:
                write_cleanly(board, cell, letter)
        filled = Filler(list(board.laid) or [word], self._random).fill(board, Effort())
        return "" if filled else "no filler would keep each word to one place"
