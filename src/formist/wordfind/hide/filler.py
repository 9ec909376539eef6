"""Fills the empty cells with the words' own letters, as often as the words use them."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from random import Random

from formist.effort import Effort
from formist.wordfind.hide.board import Board
from formist.words import is_word, upper

RETRIES = 4  # of one cell, by clearing the filler around it, before a letter is borrowed
SCRIPT_REACH = 400  # code points around a letter, in which to look for others of its script
ALPHABET = 20  # the nearest of those, which are the everyday letters


class Filler:
    def __init__(self, words: Iterable[str], random: Random) -> None:
        self._pool = "".join(words)
        self._counts = Counter(self._pool)
        self._random = random

    def fill(self, board: Board, effort: Effort) -> bool:
        """Fill every empty cell without making a stray, or report that it could not."""
        waiting = [cell for cell in reversed(board.frame.cells) if not board.letters[cell]]
        mine, retries = set(waiting), Counter[int]()
        while waiting:
            effort.tick()
            cell = waiting.pop()
            if write_cleanly(board, cell, self._own_letters()):
                continue
            retries[cell] += 1
            if retries[cell] <= RETRIES:
                around = dict.fromkeys(ahead[cell] for ahead in board.frame.next.values())
                cleared = [other for other in around if other in mine and board.letters[other]]
                for other in cleared:
                    board.erase(other)
                waiting += [*cleared, cell]
            elif not write_cleanly(board, cell, self._borrowed_letters()):
                return False
        return True

    def _own_letters(self) -> Iterator[str]:
        yield self._random.choice(self._pool)
        yield from sorted(self._counts, key=lambda c: self._random.expovariate(self._counts[c]))

    def _borrowed_letters(self) -> list[str]:
        nearest = self._script[:ALPHABET]
        return self._random.sample(nearest, len(nearest)) + self._script[ALPHABET:]

    @cached_property
    def _script(self) -> list[str]:
        """Other capitals of the commonest letter's script, nearest first."""
        base = unicodedata.normalize("NFD", self._counts.most_common(1)[0][0])[0]
        steps = sorted(range(-SCRIPT_REACH, SCRIPT_REACH), key=abs)
        near = (chr(ord(base) + step) for step in steps if ord(base) + step > 0)
        return [c for c in near if is_word(c) and upper(c) == c and _script(c) == _script(base)]


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


def write_cleanly(board: Board, cell: int, letters: Iterable[str]) -> bool:
    """Write the first of these letters that makes no stray."""
    for letter in letters:
        board.write(cell, letter)
        if not board.strays([cell]):
            return True
        board.erase(cell)
    return False
