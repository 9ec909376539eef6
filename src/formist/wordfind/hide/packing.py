"""Covers every cell but the message's with words from a list.

The message is spread over the leftover cells first. Then the most hemmed-in empty cell gets a
word, again and again; where none fits, the packed words around that cell are lifted.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from random import Random

from formist.effort import Effort
from formist.wordfind.hide.board import Board, Laid
from formist.wordfind.hide.filler import write_cleanly
from formist.wordfind.hide.frame import Frame, as_set, shuffled

SHORTEST = 3
USUAL_LONGEST = 8  # longer words are tried last, since they seldom cross
CELLS_A_WORD = 3.5  # past this mean, short words come first, which keeps the words many
WORDS_A_RUN = 6  # tried before moving on to another run
STEPS_A_CELL = 5  # before starting afresh


class Stock:
    """The words to pack with, found by the letters that they must cross."""

    def __init__(self, words: Iterable[str], frame: Frame) -> None:
        by_length = defaultdict(list)
        for word in words:
            by_length[len(word)].append(word)
        self.lengths = [n for n in sorted(by_length) if n >= SHORTEST and frame.has_room(n)]
        self._words = {length: by_length[length] for length in self.lengths}
        self.letters = sum(length * len(words) for length, words in self._words.items())
        self._having: dict[tuple[int, int, str], int] = {}

    def matching(self, pattern: list[str], random: Random) -> Iterator[str]:
        words = self._words[len(pattern)]
        chosen = (1 << len(words)) - 1
        for at, letter in enumerate(pattern):
            if letter and chosen:
                chosen &= self._with(len(pattern), at, letter)
        return (words[index] for index in shuffled(chosen, random))

    def _with(self, length: int, at: int, letter: str) -> int:
        if (key := (length, at, letter)) not in self._having:
            bits = ["1" if word[at] == letter else "0" for word in reversed(self._words[length])]
            self._having[key] = int("".join(bits), 2)
        return self._having[key]


def out_of_reach(frame: Frame, length: int) -> int:
    """The cells that no word of this length or more can cover."""
    reached = 0
    for name in frame.directions:
        # A run is the same cells from either end, so its last cells lead back over all of it.
        ends = frame.starts([frame.open] * length, _opposite(name))
        reached |= frame.reaching(ends, name, length)
    return frame.open & ~reached


def _opposite(direction: str) -> str:
    return direction.translate(str.maketrans("NSEW", "SNWE"))


class Packer:
    def __init__(self, layout: Board, stock: Stock, random: Random, effort: Effort) -> None:
        self._board = layout.copy()
        self._board.watchlist = layout.watchlist.copy()
        self._own = set(layout.laid)
        self._stock, self._random, self._effort = stock, random, effort

    def pack(self, message: str) -> Board | None:
        """The full board, or None if this try came to nothing."""
        board = self._board
        if not self._spread(message):
            return None
        for _ in range(STEPS_A_CELL * len(board.frame.cells)):
            if not board.empty:
                break
            cell = self._most_hemmed_in()
            if not any(map(self._lay, self._options(cell))):
                self._lift_around(cell)
        return None if board.empty else board

    def _spread(self, message: str) -> bool:
        """Put one letter in each equal stretch of the leftover cells."""
        board = self._board
        stranded = out_of_reach(board.frame, self._stock.lengths[0])
        cells = [cell for cell in board.leftover() if stranded >> cell & 1]
        free = [cell for cell in board.leftover() if not stranded >> cell & 1]
        count = len(message) - len(cells)
        if count > 0:
            edges = (len(free) * index // count for index in range(count + 1))
            cells += [free[self._random.randrange(*stretch)] for stretch in pairwise(edges)]
        self._effort.tick()
        return count >= 0 and all(
            write_cleanly(board, cell, letter) for cell, letter in zip(sorted(cells), message)
        )

    def _most_hemmed_in(self) -> int:
        board = self._board
        levels = [board.empty] + [0] * len(board.frame.next)  # by their empty neighbours
        for name in board.frame.next:
            beside = board.frame.before(board.empty, name)
            levels = [a & ~beside | b & beside for a, b in zip(levels, [0, *levels])]
        return next(shuffled(next(filter(None, levels)), self._random))

    def _lengths(self) -> list[int]:
        board = self._board
        if board.covered.bit_count() > CELLS_A_WORD * len(board.laid):
            return self._stock.lengths
        return sorted(self._stock.lengths, key=lambda n: (n > USUAL_LONGEST, self._random.random()))

    def _options(self, cell: int) -> Iterator[Laid]:
        """Words through a cell: those that cross another first, in the least used direction."""
        board, frame, random = self._board, self._board.frame, self._random
        usable = board.empty | board.covered
        names = sorted(frame.directions, key=lambda name: board.used[name] + random.random())
        for length in self._lengths():
            self._effort.tick()
            runs = [
                (name, frame.run(start, name, length))
                for name in names
                for start in shuffled(
                    frame.starts([usable] * length, name) & frame.reaching(1 << cell, name, length),
                    random,
                )
            ]
            runs.sort(key=lambda option: not as_set(option[1]) & board.covered)
            for name, run in runs:
                self._effort.tick()
                words = self._stock.matching([board.letters[at] for at in run], random)
                yield from (Laid(word, name, run) for word in islice(words, WORDS_A_RUN))

    def _lay(self, laid: Laid) -> bool:
        board = self._board
        # The user did not choose this word, so it is no excuse for another within it.
        if board.watchlist.within(laid.word) or board.spells(laid.word):
            return False
        board.watchlist.add(laid.word)
        board.lay(laid)
        if board.strays(laid.run):
            self._lift(laid.word)
        return laid.word in board.laid

    def _lift(self, word: str) -> None:
        self._board.lift(word)
        self._board.watchlist.discard(word)

    def _lift_around(self, cell: int) -> None:
        board = self._board
        around = [ahead[cell] for ahead in board.frame.next.values() if board.letters[ahead[cell]]]
        for other in self._random.sample(around, min(2, len(around))):
            for laid in board.owners[other]:
                if laid.word not in self._own:
                    self._lift(laid.word)
