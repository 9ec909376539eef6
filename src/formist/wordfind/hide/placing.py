"""Finds layouts: a place for every word, with no strays and with cells to spare for the message.

Two searches take turns, on a budget that grows. Backtracking tries every layout in the end, so it
can prove that there is none. Mending, which lifts a few words and lays them again, proves nothing,
but solves tight grids far sooner and shows which words are the trouble.
"""

from collections.abc import Iterator, Sequence
from random import Random

from formist.effort import Effort
from formist.wordfind.hide.board import Board, Laid, Stray
from formist.wordfind.hide.frame import shuffled

CROSSING_CHANCE = 0.6  # if every word crossed another, they would all gather in one knot
MOST_LIFTED = 4
ANYWHERE = -1


def spots(
    board: Board,
    word: str,
    random: Random,
    *,
    tight: bool = False,
    spare: int = 0,
    through: int = ANYWHERE,
    directions: Sequence[str] = (),
) -> Iterator[Laid]:
    """Every place of its own where a word fits and leaves `spare` cells empty.

    The least used direction comes first; if `tight`, the most crossings do.
    """
    frame = board.frame
    names = list(directions or frame.directions) if len(word) > 1 else ["E"]
    names.sort(key=lambda name: board.used[name] + 2 * random.random())
    fewest = max(0, len(word) + spare - board.empty.bit_count())

    def levels(name: str) -> list[tuple[int, str, int]]:
        near = ANYWHERE if through == ANYWHERE else frame.reaching(through, name, len(word))
        return [(n, name, at & near) for n, at in enumerate(board.fits(word, name))][fewest:]

    step = -1 if random.random() < CROSSING_CHANCE else 1
    tiers = (tier for name in names for tier in levels(name)[::step])
    for _, name, starts in sorted(tiers, key=lambda tier: -tier[0]) if tight else tiers:
        for start in shuffled(starts, random):
            run = frame.run(start, name, len(word))
            if not board.nests(run):
                yield Laid(word, name, run)


def lay_cleanly(board: Board, options: Iterator[Laid], effort: Effort) -> bool:
    """Lay the first option that makes no stray."""
    effort.tick()
    for laid in options:
        effort.tick()
        board.lay(laid)
        if not board.strays(laid.run):
            return True
        board.lift(laid.word)
    return False


class Placer:
    """The boards that it yields are its own: copy one before changing it."""

    def __init__(
        self, blank: Board, words: Sequence[str], spare: int, random: Random, effort: Effort
    ) -> None:
        self._blank, self._spare, self._random, self._effort = blank, spare, random, effort
        self._words = words
        self.left_out = list(words)  # by the best try so far
        self.exhausted = False  # whether backtracking has seen every layout

    def _longest_first(self, words: Sequence[str]) -> list[str]:
        return sorted(words, key=lambda word: -len(word) - 2 * self._random.random())

    def _note(self, board: Board) -> None:
        if len(self._words) - len(board.laid) < len(self.left_out):
            self.left_out = [word for word in self._words if word not in board.laid]

    def backtrack(self, budget: int, tight: bool) -> Iterator[Board]:
        board, order = self._blank.copy(), self._longest_first(self._words)
        last_node = self._effort.nodes + budget
        stack: list[Iterator[list[Stray]]] = [iter([[]])]
        while stack and self._effort.nodes < last_node:
            self._effort.tick()
            strays, depth = next(stack[-1], None), len(stack) - 1
            self._note(board)
            if strays is None:
                stack.pop()
            elif depth == len(order):
                yield board
            else:
                stack.append(self._tries(board, order[depth], order[depth + 1 :], strays, tight))
        self.exhausted = not stack

    def _tries(
        self, board: Board, word: str, later: list[str], earlier: list[Stray], tight: bool
    ) -> Iterator[list[Stray]]:
        """Lay a word in each place in turn, and give the strays that later words must cover."""
        doubtful = []
        for laid in spots(board, word, self._random, tight=tight, spare=self._spare):
            self._effort.tick()
            board.lay(laid)
            strays = [stray for stray in earlier if not board.excuses(stray.run)]
            strays += board.strays(laid.run)
            if not strays:
                yield []
            elif all(_may_be_covered(stray, later) for stray in strays):
                doubtful.append((laid, strays))
            board.lift(word)
        for laid, strays in doubtful:  # seldom any use, but a proof must try them
            board.lay(laid)
            yield strays
            board.lift(word)

    def mend(self, budget: int) -> Iterator[Board]:
        board, missing = self._blank.copy(), list(self._words)
        last_node = self._effort.nodes + budget
        while self._effort.nodes < last_node:
            trial = board.copy()
            count = min(len(trial.laid), self._random.randint(1, MOST_LIFTED))
            lifted = [trial.lift(word) for word in self._random.sample(list(trial.laid), count)]
            if trial.strays(cell for laid in lifted for cell in laid.run):
                self._effort.tick()
                continue  # a lifted word was their excuse
            again = self._longest_first(missing) + self._longest_first([x.word for x in lifted])
            failed = [word for word in again if not self._lay(trial, word)]
            if sum(map(len, failed)) <= sum(map(len, missing)):
                board, missing = trial, failed
            if not missing:
                yield board
                return

    def _lay(self, board: Board, word: str) -> bool:
        options = spots(board, word, self._random, tight=True, spare=self._spare)
        done = lay_cleanly(board, options, self._effort)
        self._note(board)
        return done


def _may_be_covered(stray: Stray, words: list[str]) -> bool:
    backwards = stray.word[::-1]
    return any(stray.word in word or backwards in word for word in words)
