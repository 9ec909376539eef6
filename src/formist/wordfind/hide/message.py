"""Writes the message into the first leftover cells, and moves words until it makes no stray."""

from random import Random

from formist.effort import Effort
from formist.wordfind.hide.board import Board, Stray, lies_in
from formist.wordfind.hide.frame import Run, as_set
from formist.wordfind.hide.placing import ANYWHERE, lay_cleanly, spots

MOVES = 100


def write_message(board: Board, letters: str) -> Run:
    cells = tuple(board.leftover()[: len(letters)])
    for cell, letter in zip(cells, letters):
        board.write(cell, letter)
    return cells


def with_message(board: Board, letters: str, random: Random, effort: Effort) -> Board | None:
    """A copy of a layout with the message in it, or None if they clash.

    A word that the message itself spells is broken up if that can be done, and else left.
    """
    written, cost, strays = _try(board, letters, effort)
    for _ in range(MOVES):
        if not strays or not board.laid:
            break
        moved = _move_a_word(board, random.choice(strays), len(letters), random, effort)
        if moved and (outcome := _try(moved, letters, effort))[1] <= cost:
            board, (written, cost, strays) = moved, outcome
    return None if cost[0] else written


def _try(board: Board, letters: str, effort: Effort) -> tuple[Board, tuple[int, int], list[Stray]]:
    """The cost counts the strays that are not the message's own, and then all of them."""
    effort.tick()
    written = board.copy()
    cells = write_message(written, letters)
    strays = written.strays(cells)
    return written, (sum(not lies_in(s.run, cells) for s in strays), len(strays)), strays


def _move_a_word(
    board: Board, stray: Stray, spare: int, random: Random, effort: Effort
) -> Board | None:
    moved = board.copy()
    old = moved.lift(random.choice(list(moved.laid)))
    if moved.strays(old.run):
        return None
    through = random.choice([as_set(stray.run), ANYWHERE])
    options = spots(moved, old.word, random, spare=spare, through=through)
    return moved if lay_cleanly(moved, options, effort) else None
